import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Check } from '../check/check.ts';
import { need } from '../check/cluster.ts';
import { fault, replay } from '../check/faults.ts';
import { eventually } from '../judge/eventually.ts';
import { expect as judge } from '../judge/expect.ts';
import { Unmet } from '../judge/outcomes.ts';
import { ConfigMap, Pod } from '../kube/kinds.ts';
import { contentsOf } from '../kube/testing/fake-control-plane.ts';
import { gone } from '../observe/states.ts';
import { sampleKnownBug } from '../results/testing/samples.ts';
import { fakeRun, neverHandled } from './testing/fake-run.ts';

const holds = () => judge(1).toBe(1);
const broken = () => judge(1).toBe(2);
const crash = () => JSON.parse('{') as unknown;

describe('a check is inconclusive', () => {
  test.each<[string, Check['body'], string]>([
    ['with no judgement', async ({ given }) => given('a scene', holds), 'no judgement ran'],
    ['with an emptied judgement', ({ verify }) => verify('it', () => undefined), 'asserted nothing'],
    ['with a judgement that only returns true', ({ verify }) => verify('it', () => true), 'asserted nothing'],
    ['with an expect that has no matcher', ({ verify }) => verify('it', () => void judge(1)), 'asserted nothing'],
    ['when a judgement crashes', ({ verify }) => verify('it', crash), 'JSON'],
    ['when an assertion fails in the scene', ({ given }) => given('a scene', broken), 'given a scene: expected 1'],
    ['when an assertion fails outside any step', async () => broken(), 'expected 1 to be 2'],
    ['when it crashes after a pass', ({ verify }) => verify('it', holds).then(crash), 'JSON'],
    ['when it rejects with nothing', ({ verify }) => verify('it', holds).then(() => Promise.reject()), 'threw nothing'],
    [
      'when a need turns out unmet after a pass',
      ({ verify }) => verify('it', holds).then(() => Promise.reject(new Unmet('no storage', 'Add some.'))),
      'no storage',
    ],
    [
      'when a judgement is not awaited',
      async ({ verify }) => {
        await verify('first', holds);
        void verify('second', neverHandled);
      },
      '"second" was not awaited',
    ],
    [
      'when a wait is not awaited',
      async ({ create, verify }) => {
        const pod = await create(Pod, 'web');
        await verify('it', () => void eventually(pod, gone).catch(() => undefined));
      },
      'a wait was not awaited',
    ],
  ])('%s', async (_, body, reason) => {
    const { play } = await fakeRun();
    expect(await play(body)).toMatchObject({ verdict: 'inconclusive', reason: expect.stringContaining(reason) });
  });

  test('when it overruns', async () => {
    const { play } = await fakeRun({ timeoutScale: 0.0001 });
    const result = await play(neverHandled, { seconds: 0.2 });
    expect(result).toMatchObject({ verdict: 'inconclusive', reason: expect.stringContaining('still running') });
  });
});

test('every judgement runs, and a failure outlasts a later crash', async () => {
  const { play } = await fakeRun();
  const result = await play(async ({ verify }) => {
    await verify('first', broken);
    await verify('second', holds);
    crash();
  });
  expect(result).toMatchObject({
    verdict: 'fail',
    judgements: [{ verdict: 'fail', expected: '2', lastSeen: '1' }, { verdict: 'pass' }],
  });
});

test('evidence is written before the namespace goes', async () => {
  const { play, server, outFolder } = await fakeRun();
  const result = await play(async ({ create, verify }) => {
    await create(ConfigMap, 'settings');
    await verify('it', broken);
  });
  expect(readFileSync(join(outFolder, result.evidence!, 'record.jsonl'), 'utf8')).toContain('"colour":"red"');
  expect(result.evidenceFiles, 'there were no events, and an empty file is not listed').not.toContain('events.txt');
  expect(contentsOf(server)).toEqual([]);
});

test('every list and watch is scoped', async () => {
  const { play, server } = await fakeRun();
  await play(({ create }) => create(Pod, 'web'));
  const reads = server.requests.filter(
    ({ method, path }) => method === 'GET' && /\/(pods|events|configmaps)$/.test(path),
  );
  expect(reads.length).toBeGreaterThanOrEqual(3);
  expect(reads.filter(({ path }) => !path.includes('/namespaces/relapse-'))).toEqual([]);
});

describe('a check is skipped, with a remedy and before any write,', () => {
  const body: Check['body'] = ({ verify }) => verify('it', holds);

  test('when a need is unmet', async () => {
    const { play, server } = await fakeRun();
    const storage = need({ name: 'storage', find: () => Promise.reject(new Unmet('no storage', 'Add some.')) });
    const result = await play(body, { needs: [storage] });
    expect(result).toMatchObject({ verdict: 'skipped', reason: 'no storage', remedy: 'Add some.' });
    expect(server.store.history).toEqual([]);
  });

  test('when a permission is missing', async () => {
    const { play, server } = await fakeRun({
      allows: ({ verb, resource }) => verb !== '*' && `${verb} ${resource}` !== 'delete pods',
    });
    expect(await play(body)).toMatchObject({ verdict: 'skipped', reason: 'no permission to delete pods' });
    expect(server.store.history).toEqual([]);
  });

  test('but not when looking for the need broke', async () => {
    const { play } = await fakeRun();
    const storage = need({ name: 'storage', find: () => Promise.reject(new Error('timed out')) });
    expect(await play(body, { needs: [storage] })).toMatchObject({
      verdict: 'inconclusive',
      reason: expect.stringMatching(/^timed out \(at .*test\.ts:\d+\)$/),
    });
  });
});

describe('a known bug', () => {
  const bug = sampleKnownBug('it', ['1.32.3', '1.33.0']);
  const [itself, another] = [{ signature: () => true }, { signature: () => false }];

  test.each([
    ['its signature on a listed release', 'v1.32.2', itself, 'known-bug'],
    ["its signature on a vendor's build of one", 'v1.32.2-gke.1', itself, 'known-bug'],
    ['its signature on a fixed release', 'v1.32.3', itself, 'fail'],
    ['another failure on a listed release', 'v1.32.2', another, 'fail'],
    ['no signature to go by', 'v1.32.2', {}, 'fail'],
  ])('with %s', async (_, version, options, verdict) => {
    const { play } = await fakeRun({ identity: { version } });
    expect((await play(({ verify }) => verify('it', broken, options), { knownBugs: [bug] })).verdict).toBe(verdict);
  });

  test('excuses neither another judgement nor an inconclusive one', async () => {
    const { play } = await fakeRun({ identity: { version: 'v1.32.2' } });
    const body: Check['body'] = async ({ verify }) => {
      await verify('it', broken, itself);
      await verify('it', crash, itself);
      await verify('another', broken, itself);
    };
    const { verdict, judgements } = await play(body, { knownBugs: [bug] });
    expect(judgements.map((one) => one.verdict)).toEqual(['known-bug', 'inconclusive', 'fail']);
    expect(verdict).toBe('fail');
  });

  test.each([
    ['v1.32.2', [expect.stringContaining('The fix seems to be in this build')]],
    ['v1.32.3', []],
  ])('that does not show on %s is a pass', async (version, notes) => {
    const { play } = await fakeRun({ identity: { version } });
    const result = await play(({ verify }) => verify('it', holds, itself), { knownBugs: [bug] });
    expect(result).toMatchObject({ verdict: 'pass', notes });
  });

  test.each([
    ['v1.34.0', 'old', 'known-bug'],
    ['v1.32.2', 'new', 'fail'],
  ])(
    'of the kubelet, with the server at %s, follows the %s node that ran the pod',
    async (version, nodeName, verdict) => {
      const nodes = [
        { name: 'old', kubeletVersion: 'v1.32.2' },
        { name: 'new', kubeletVersion: 'v1.32.3' },
      ];
      const { play } = await fakeRun({ identity: { version, nodes } });
      const body: Check['body'] = async ({ create, verify }) => {
        await create(Pod, 'web', { spec: { nodeName } });
        await verify('it', broken, itself);
      };
      expect(
        (await play(body, { knownBugs: [{ ...bug, record: { ...bug.record, component: 'kubelet' } }] })).verdict,
      ).toBe(verdict);
    },
  );
});

describe('a fault', () => {
  const proving = { name: 'it turns blue', breaks: 'it is red', shows: /blue/ };
  const body: Check['body'] = async ({ given, create, verify }) => {
    const settings = await given('settings', () => create(ConfigMap, 'settings'));
    await verify('it is red', () => judge(settings.latest.data?.colour).toBe('red'));
  };
  const repaintAfter = (after: string) =>
    fault({
      ...proving,
      after,
      inject: ({ watch }) => watch(ConfigMap, 'settings').patch({ data: { colour: 'blue' } }),
    });

  test.each([
    ['that is absent', undefined, 'pass'],
    ['injected after its step', repaintAfter('settings'), 'fail'],
    ['whose step does not exist', repaintAfter('misspelt'), 'inconclusive'],
    ['that cannot be injected', fault({ ...proving, inject: async () => broken() }), 'inconclusive'],
    [
      'edited into the record',
      replay(ConfigMap, { ...proving, edit: (one) => (one.data = { colour: 'blue' }) }),
      'fail',
    ],
  ])('%s', async (_, injected, verdict) => {
    const { play } = await fakeRun();
    expect((await play(body, {}, injected)).verdict).toBe(verdict);
  });
});
