import { check, eventually, expect, kubeletRestart, phase, Pod, stays } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { createWithMemoryShare } from './memory-shares.ts';

const judgement = 'the finished pod stays Succeeded';
/** Creation times have a resolution of one second. */
const creationGapMs = 1500;
const createdAt = ({ metadata }: Pod): number => Date.parse(metadata.creationTimestamp ?? '');

export default check(
  {
    id: 'kubelet-restart/finished-pod-stays-succeeded',
    rule: 'A pod that has succeeded stays so when its kubelet restarts, even if the node has no room for it any more.',
    reports: [kubernetesIssue(126341)],
    seconds: 20,
    needs: [kubeletRestart],
    spare: 'node',
    exclusive: ["most of a node's memory"],
    knownBugs: [{ bug: 'kubernetes#126341', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, use, shortcut, controls } = scene;
    shortcut("The pod no longer fits for want of memory, where the report's lacked a device.");
    const kubelet = use(kubeletRestart);
    const older = await createWithMemoryShare(scene, 'older', kubelet.node, 55);
    await given('a large pod is held back', () => stays(older, phase('Pending'), { during: creationGapMs }));
    const finished = await createWithMemoryShare(scene, 'finished', kubelet.node, 55);
    await given('a second one runs to its end', () => eventually(finished, phase('Succeeded')));
    await older.patch({ spec: { schedulingGates: null } });
    await given('the first takes its room', () => eventually(older, phase('Running')));
    await given('a starting kubelet will admit the first one first', () =>
      expect(createdAt(older.latest)).toBeLessThan(createdAt(finished.latest)),
    );

    await given('the kubelet restarts', () => kubelet.restart());

    await verify(judgement, () => stays(finished, phase('Succeeded'), { control: controls.kubeletOf(older) }), {
      signature: () => finished.is({ status: { phase: 'Failed', reason: 'OutOfmemory' } }),
      judgesDisruption: 'OutOfmemory',
    });
  },
);
