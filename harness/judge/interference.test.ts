import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { Event, Job, Pod } from '../kube/kinds.ts';
import { gone, phase } from '../observe/states.ts';
import { fakeRun, handled, waitingFor } from '../worker/testing/fake-run.ts';
import { eventually } from './eventually.ts';
import { expect as judge } from './expect.ts';
import { stays } from './holds.ts';
import { outcome, staged, type Stage } from './testing/stage.ts';

const evicted = {
  status: {
    conditions: [{ type: 'DisruptionTarget', status: 'True', reason: 'EvictionByEvictionAPI', message: 'drain' }],
  },
};

const endedByNode = { status: { phase: 'Failed', reason: 'Evicted' } };

function event(
  { server, namespace }: Stage,
  involvedObject: object,
  reason: string,
  message: string,
  lastTimestamp?: string,
) {
  server.store.put({ ...Event, metadata: { name: reason, namespace }, involvedObject, reason, message, lastTimestamp });
}

async function jobsPod(stage: Stage) {
  const { metadata } = await stage.send({ ...Job, metadata: { name: 'work' } });
  const owner = { ...Job, name: 'work', uid: metadata.uid ?? '', controller: true };
  await stage.pod.patch({ metadata: { ownerReferences: [owner] } });
  return owner;
}

const remove = ({ server, namespace }: Stage, kind = 'Pod', name = 'web') =>
  server.store.remove({ kind, metadata: { namespace, name } });

const namesake = (stage: Stage) => stage.create(Pod, 'web', { status: { phase: 'Running' } });

describe.each([
  ['holds', () => judge(1).toBe(1), 'pass'],
  ['is broken', () => judge(1).toBe(2), 'fail'],
])('a judgement that %s', (_, judgement, verdict) => {
  const after = (deed: (stage: Stage) => unknown, options = {}) =>
    staged(async (stage) => {
      await deed(stage);
      await stage.verify('the rule', judgement, options);
    });

  test.each<[string, (stage: Stage) => unknown]>([
    ['was deleted by somebody else', (stage) => remove(stage)],
    ['was deleted by somebody else', async (stage) => (await jobsPod(stage), remove(stage))],
    ['was evicted (EvictionByEvictionAPI: drain)', ({ change, pod }) => change(pod, evicted)],
    [
      'was ended by its node (OutOfpods: full)',
      ({ change, pod }) => change(pod, { status: { phase: 'Failed', reason: 'OutOfpods', message: 'full' } }),
    ],
    [
      'was removed by force by somebody else',
      async (stage) => {
        await stage.pod.patch({ metadata: { finalizers: ['example.com/kubelet'], deletionGracePeriodSeconds: 30 } });
        await stage.pod.delete();
        remove(stage);
      },
    ],
  ])('is inconclusive when a pod %s', async (reason, deed) => {
    expect(await after(deed)).toMatchObject(outcome('inconclusive', `Pod/web ${reason}`));
  });

  test.each<[string, (stage: Stage) => unknown]>([
    ['the check deleted its namesake', (stage) => stage.pod.delete()],
    [
      'the check deleted all pods some time before it came',
      async ({ cluster, namespace }) => (await cluster.client.deleteAll({ kind: Pod, namespace }), sleep(2100)),
    ],
  ])('is inconclusive when somebody else deletes a pod, though %s', async (_, earlier) => {
    const result = await after(async (stage) => (await earlier(stage), await namesake(stage), remove(stage)));
    expect(result).toMatchObject(outcome('inconclusive', 'Pod/web was deleted by somebody else'));
  });

  test('is inconclusive when somebody else deletes a pod, though its owner deleted its namesake', async () => {
    const result = await after(async (stage) => {
      const owner = await jobsPod(stage);
      remove(stage);
      event(stage, owner, 'SuccessfulDelete', 'Deleted pod: web', new Date(Date.now() - 5000).toISOString());
      await (await namesake(stage)).patch({ metadata: { ownerReferences: [owner] } });
      remove(stage);
    });
    expect(result).toMatchObject(outcome('inconclusive', 'Pod/web was deleted by somebody else'));
  });

  test.each<[string, (stage: Stage) => unknown]>([
    ['the check deleted', ({ pod }) => pod.delete()],
    [
      'the check deleted, as it had its namesake',
      async (stage) => (await stage.pod.delete(), (await namesake(stage)).delete()),
    ],
    ['the check deleted with the plain client', ({ cluster, pod }) => cluster.client.delete(pod.address)],
    ['the check waited to see go', (stage) => (remove(stage), eventually(stage.pod, gone))],
    ['the check waited to see evicted', ({ change, pod }) => (change(pod, evicted), eventually(pod, evicted))],
    [
      'the check waited to see ended by its node, and that was deleted afterwards',
      async (stage) => (stage.change(stage.pod, endedByNode), await eventually(stage.pod, endedByNode), remove(stage)),
    ],
    ['went with its owner', async (stage) => (await jobsPod(stage), remove(stage, 'Job', 'work'), remove(stage))],
    [
      'its owner deleted',
      async (stage) => {
        const owner = await jobsPod(stage);
        remove(stage);
        setTimeout(() => event(stage, owner, 'SuccessfulDelete', 'Deleted pod: web'), 200);
      },
    ],
  ])('keeps its verdict beside a pod that %s', async (_, deed) => {
    expect((await after(deed)).verdict).toBe(verdict);
  });

  test('keeps its verdict when it judges disruption', async () => {
    expect((await after(remove, { judgesDisruption: true })).verdict).toBe(verdict);
  });

  test.each([
    ['EvictionByEvictionAPI', evicted],
    ['Evicted', endedByNode],
  ])('keeps its verdict when a pod ends for the reason that it judges: %s', async (judgesDisruption, state) => {
    expect((await after(({ change, pod }) => change(pod, state), { judgesDisruption })).verdict).toBe(verdict);
  });

  test.each<[string, (stage: Stage) => unknown]>([
    ['was deleted by somebody else', (stage) => (remove(stage), eventually(stage.pod, gone))],
    ['was evicted', ({ change, pod }) => change(pod, evicted)],
  ])('is inconclusive when it judges another reason, and a pod %s', async (reason, deed) => {
    expect(await after(deed, { judgesDisruption: 'OutOfmemory' })).toMatchObject(outcome('inconclusive', reason));
  });
});

test("a controller that somebody else's policy stopped has broken no rule", async () => {
  const result = await staged(async (stage) => {
    event(
      stage,
      { kind: 'Job', name: 'work' },
      'FailedDelete',
      "ValidatingAdmissionPolicy 'site' with binding 'b' denied request",
    );
    await stage.verify('it', () => eventually(stage.pod, phase('Succeeded'), { within: 200, control: handled }));
  });
  expect(result).toMatchObject(outcome('inconclusive', 'the policy "site" stood in the way of Job/work'));
});

test('a pod that is drained while its node is expected to end it says nothing of the node', async () => {
  const result = await staged(({ verify, change, pod }) => {
    change(pod, { ...evicted, metadata: { deletionTimestamp: new Date().toISOString() } });
    return verify('it is ended', () => eventually(pod, endedByNode, { within: 200, control: handled }));
  });
  expect(result).toMatchObject(outcome('inconclusive', 'Pod/web was evicted (EvictionByEvictionAPI: drain)'));
});

test('a scene that an eviction spoilt names it', async () => {
  const result = await staged(({ given, change, pod }) => {
    change(pod, { status: { ...evicted.status, phase: 'Failed' } });
    return given('it succeeds', () => eventually(pod, phase('Succeeded')));
  });
  expect(result).toMatchObject(outcome('inconclusive', 'given it succeeds: Pod/web was evicted'));
});

test("one check's stuck control pod does not spoil another's control", async () => {
  const { play, cluster, change } = await fakeRun();
  change(await cluster.shared.create({ ...Pod, metadata: { name: 'control-1' } }), waitingFor('ErrImageNeverPull'));
  const control = async () => {
    const pod = await cluster.shared.create<Pod>({ ...Pod, metadata: { name: 'control-12' } });
    setTimeout(() => change(pod, phase('Running')), 50);
    await eventually(pod, phase('Running'));
  };

  const result = await play(async ({ create, verify }) => {
    const pod = await create(Pod, 'web', phase('Running'));
    await verify('it', () => stays(pod, phase('Running'), { control }));
  });

  expect(result.verdict, result.reason).toBe('pass');
});
