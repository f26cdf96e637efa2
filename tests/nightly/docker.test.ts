import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { beforeAll, expect, test } from 'vitest';
import { packagePath } from '../../harness/base/locations.ts';
import { installPackages } from '../../harness/provision/machine.ts';
import { ordinaryUserWithDocker } from './testing/private-docker.ts';
import { invocation, onAPlainCluster, relapse } from './testing/relapse.ts';

beforeAll(async () => {
  await relapse(['cluster', 'down']);
  if (['mmdebstrap', 'newuidmap'].every((name) => which.sync(name, { nothrow: true }))) return;
  await installPackages(invocation, 'An ordinary user cannot install.', [
    'mmdebstrap',
    'debian-archive-keyring',
    'uidmap',
  ]);
});

test('on Docker, as an ordinary user with an empty cache and no images, the quick checks give their usual verdicts', async () => {
  const { home, asUser } = await ordinaryUserWithDocker();
  expect(await asUser('docker', ['images', '--quiet'])).toMatchObject({ exitCode: 0, all: '' });

  const { exitCode, all } = await asUser(process.execPath, [
    packagePath('bin', 'relapse.js'),
    'run',
    '--engine',
    'docker',
    '--image-source',
    'offline',
  ]);

  expect(exitCode, all).toBe(0);
  expect(all).toMatch(/Build the Debian base image.*Build the node image.*with kind on docker/s);
  const { selected, checks } = JSON.parse(readFileSync(join(home, 'relapse-results', 'results.json'), 'utf8'));
  expect(checks.map(({ id, verdict }) => [id, verdict])).toEqual(selected.map((id) => [id, onAPlainCluster(id)]));
  expect((await asUser('docker', ['ps', '--all', '--quiet'])).all).toBe('');
}, 1_500_000);
