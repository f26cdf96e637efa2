import { CronJob, PersistentVolume, PersistentVolumeClaim } from 'kube-relapse';
import { expect, test } from 'vitest';
import { contentsOf } from '../../harness/kube/testing/fake-control-plane.ts';
import { fakeRun } from '../../harness/worker/testing/fake-run.ts';
import { adoptResultVolume } from './result-volume.ts';

test.each([
  ['its claim and volume go in the ledger', { ...PersistentVolumeClaim, spec: { volumeName: 'results' } }, []],
  ['one that stores nothing is not waited for', CronJob, ['CronJob/scan', 'PersistentVolume/results']],
])('a real scan: %s', async (_, made, left) => {
  const { play, server } = await fakeRun();
  server.store.put({ ...PersistentVolume, metadata: { name: 'results' } });

  await play(async ({ place }) => {
    const theirs = await place.visit('theirs', [CronJob]);
    setTimeout(() => server.store.put({ ...made, metadata: { name: 'scan', namespace: 'theirs' } }), 100);
    await adoptResultVolume(theirs, 'scan', theirs.watch(CronJob, 'scan'));
  });

  expect(contentsOf(server).filter((name) => !name.includes('/ledger-'))).toEqual(left);
});
