import {
  check,
  CSINode,
  eventually,
  expect,
  extraNodes,
  matches,
  state,
  VolumeAttachment,
  type Pod,
} from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { boundVolume, boundVolumeFixture, podWith } from './bound-volumes.ts';
import { addNode, clearingPods } from './extra-nodes.ts';
import { hasNode, idlePodFixture, turnedDown } from './idle-pods.ts';

const judgement = 'a pod with another volume is not put on that node';
const overLimit = turnedDown(/exceed max volume count/);
const decided = state('placed, or over the limit', (pod: Pod) => matches(pod, hasNode) || matches(pod, overLimit));

export default check(
  {
    id: 'scheduling/attached-volumes-count-towards-limit',
    rule: "A volume that is still attached to a node counts towards the node's limit, though no pod uses it.",
    reports: [kubernetesIssue(126502)],
    seconds: 3,
    fixtures: [idlePodFixture, boundVolumeFixture],
    needs: [extraNodes],
    spare: 'control plane',
    leaveUnset: ['nodeSelector'],
    kinds: [CSINode, VolumeAttachment],
    knownBugs: [{ bug: 'kubernetes#126502', breaks: judgement }],
  },
  clearingPods(async (scene) => {
    const { given, verify, send, place, uniqueName } = scene;
    scene.shortcut('There is no driver: the check writes the limit and the attachment that a deleted pod leaves.');
    const driver = `${uniqueName('disk')}.kube-relapse.io`;
    const disk = (volumeHandle: string): Promise<string> => boundVolume(scene, { csi: { driver, volumeHandle } });
    const { name } = await given('there is a node', () => addNode(scene));
    await send<CSINode>({
      ...CSINode,
      metadata: { name },
      spec: { drivers: [{ name: driver, nodeID: name, allocatable: { count: 1 } }] },
    });
    const old = await given('there is a volume', () => disk('old'));
    const attached = { attacher: driver, nodeName: name, source: { persistentVolumeName: old } };
    await send<VolumeAttachment>({ ...VolumeAttachment, metadata: { name: old }, spec: attached });
    const [one, other] = await given('there are two more', () => Promise.all([disk('one'), disk('other')]));
    const greedy = await place.create(podWith(scene, 'greedy', one, other));
    await given('the scheduler knows that the node takes one volume', () => eventually(greedy, overLimit));

    const pod = await place.create(podWith(scene, 'modest', one));

    const { spec } = await given('the scheduler has decided', () => eventually(pod, decided));
    await verify(judgement, () => expect(spec?.nodeName, "the pod's node").toBeUndefined(), {
      signature: ({ value }) => value === name,
    });
  }),
);
