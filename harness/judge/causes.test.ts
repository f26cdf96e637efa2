import { expect as assert, test } from 'vitest';
import { ConfigMap, Pod } from '../kube/kinds.ts';
import { failure } from '../kube/testing/fake-api-server.ts';
import { phase } from '../observe/states.ts';
import { sampleKnownBug } from '../results/testing/samples.ts';
import { handled } from '../worker/testing/fake-run.ts';
import { eventually } from './eventually.ts';
import { expect } from './expect.ts';
import { never } from './holds.ts';
import { judged, staged } from './testing/stage.ts';

const here = /\(at harness\/judge\/causes\.test\.ts:\d+\)/;
const refuse = (server, status: number, message: string) =>
  server.intercept(({ method }) => (method === 'POST' ? failure(status, 'No', message) : undefined));

test.each([
  ['the body', async () => void JSON.parse('{')],
  ['a given', ({ given }) => given('a step', () => JSON.parse('{'))],
  ['a judgement', ({ verify }) => verify('a rule', () => JSON.parse('{'))],
  ['a fixture', async ({ create }) => (await create(Pod, 'missing')).name],
  [
    'a request',
    async ({ server, create }) => {
      refuse(server, 422, 'it is invalid');
      await create(ConfigMap, 'settings');
    },
  ],
])('an error in %s has its file and line', async (_, body) => {
  assert((await staged(body)).reason).toMatch(here);
});

test('a refusal by Pod Security names the setting', async () => {
  const { remedy } = await staged(({ server, create }) => {
    refuse(server, 403, 'pods "other" is forbidden: violates PodSecurity "restricted:latest": hostPort');
    return create(Pod, 'web', { metadata: { name: 'other' } });
  });
  assert(remedy).toContain('set podSecurity to "baseline" or "privileged"');
});

test('a refusal inside a judgement points to attempt', async () => {
  const { remedy } = await judged(({ server, create }) => {
    refuse(server, 422, 'it is invalid');
    return create(ConfigMap, 'settings');
  });
  assert(remedy).toContain('wrap the write in attempt()');
});

const knownBugs = [sampleKnownBug('the rule')];

test.each([
  ['a matcher', ({ pod }) => expect(pod.latest).toBeUndefined()],
  ['never', ({ pod }) => never(pod, phase('Running'))],
  ['eventually', ({ pod }) => eventually(pod, phase('Failed'), { within: 100, control: handled })],
])('a signature sees the value that broke %s', async (_, judgement) => {
  const signature = ({ value, reason }) => value.status.phase === 'Running' && reason !== '';
  const result = await staged((stage) => stage.verify('the rule', () => judgement(stage), { signature }), {
    knownBugs,
  });
  assert(result.verdict).toBe('known-bug');
});

test('a signature is tried on the value that held', async () => {
  const signature = ({ value }) => value === 1;
  const result = await staged(({ verify }) => verify('the rule', () => expect(1).toBe(1), { signature }), {
    knownBugs,
  });
  assert(result.looseSignatures).toEqual(['the rule']);
});

test.each([
  [undefined, 'its verify has no signature'],
  [() => false, "lacks that bug's signature"],
])('a listed bug that counts as a failure says why', async (signature, why) => {
  const result = await staged(({ verify }) => verify('the rule', () => expect(1).toBe(2), { signature }), {
    knownBugs,
  });
  assert(result).toMatchObject({ verdict: 'fail', notes: [assert.stringContaining(why)] });
});

test('progress does not blame a step that has ended', async () => {
  const seen: unknown[] = [];
  await staged(async ({ given, pod, announcements }) => {
    await given('it runs', () => eventually(pod, phase('Running')));
    const afterTheStep = announcements.at(-1);
    await eventually(pod, phase('Running'));
    seen.push(afterTheStep, announcements.at(-1));
  });
  assert(seen).toEqual(['what follows "it runs"', assert.stringContaining('Pod/web to be')]);
});
