import { expect, test } from 'vitest';
import { expect as judge } from '../judge/expect.ts';
import { Inconclusive } from '../judge/outcomes.ts';
import { Pod } from '../kube/kinds.ts';
import { sampleKnownBug } from '../results/testing/samples.ts';
import { fakeRun } from './testing/fake-run.ts';

test("a kubelet's bug is not excused by a node that the pod did not run on", async () => {
  const { play } = await fakeRun({
    identity: {
      nodes: [
        { name: 'old', kubeletVersion: 'v1.32.2' },
        { name: 'new', kubeletVersion: 'v1.34.0' },
      ],
    },
  });
  const result = await play(
    async ({ create, verify }) => {
      await create(Pod, 'web', { spec: { nodeName: 'outside-the-sample' } });
      await verify('it', () => judge(1).toBe(2), { signature: () => true });
    },
    { knownBugs: [sampleKnownBug('it', ['1.32.3', '1.33.0'], { component: 'kubelet' })] },
  );
  expect(result.verdict).toBe('fail');
});

test.each([
  ['containerd://2.1.3', 'known-bug'],
  ['containerd://2.1.4', 'fail'],
  ['cri-o://2.1.3', 'fail'],
])("containerd's bug goes by a node's runtime: on %s it is %s", async (runtime, verdict) => {
  const { play } = await fakeRun({ identity: { nodes: [{ name: 'one', kubeletVersion: 'v1.34.0', runtime }] } });
  const knownBugs = [sampleKnownBug('it', ['2.1.4'], { component: 'containerd' })];
  const body = ({ verify }) => verify('it', () => judge(1).toBe(2), { signature: () => true });
  expect((await play(body, { knownBugs })).verdict).toBe(verdict);
});

test('a signature that throws does not lose the violation', async () => {
  const { play } = await fakeRun();
  const result = await play(
    ({ verify, watch }) => verify('it', () => judge(1).toBe(2), { signature: () => !!watch(Pod, 'absent').latest }),
    { knownBugs: [sampleKnownBug('it')] },
  );
  expect(result.verdict).toBe('fail');
});

const declared = { check: 'area/rule', breaks: 'it', shows: 'Evicted', report: 'https://bugs.example.com/7' };

test('a failure that the config declares is a known bug, which says so and gives the link', async () => {
  const { play } = await fakeRun();
  expect(
    await play(({ verify }) => verify('it', () => judge('Evicted').toBe('Running')), {}, undefined, [declared]),
  ).toMatchObject({
    verdict: 'known-bug',
    reason: expect.stringContaining(`declared by the config: ${declared.report}`),
    reports: [declared.report],
    notes: [],
  });
});

test.each([
  ['another value', 'it', 'Pending', 'Running', 'fail', 'does not contain "Evicted"'],
  ['the text only in what was expected', 'it', 'Pending', 'Evicted', 'fail', 'does not contain "Evicted"'],
  ['another judgement', 'other', 'Evicted', 'Running', 'fail', 'never ran. Those that did: "other"'],
  ['a judgement that holds', 'it', 'Evicted', 'Evicted', 'pass', 'may be fixed'],
])('a declared bug does not apply to %s', async (_, name, seen, wanted, verdict, note) => {
  const { play } = await fakeRun();
  const result = await play(({ verify }) => verify(name, () => judge(seen).toBe(wanted)), {}, undefined, [declared]);
  expect(result).toMatchObject({ verdict, reports: [], notes: [expect.stringContaining(note)] });
});

test('a declared bug does not excuse what could not be judged', async () => {
  const { play } = await fakeRun();
  const unsure = () => Promise.reject(new Inconclusive('a gap', 'Running', 'Evicted'));
  expect((await play(({ verify }) => verify('it', unsure), {}, undefined, [declared])).verdict).toBe('inconclusive');
});
