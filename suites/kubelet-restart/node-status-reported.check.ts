import { check, condition, eventually, kubeletRestart, state, timeouts, type Node } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { heartbeatOf, reportedUnprompted, restartedNode } from './node-reports.ts';

const judgement = "the new kubelet reports the node's status";

export default check(
  {
    id: 'kubelet-restart/node-status-reported',
    rule: "A restarted kubelet reports its node's status, even if nothing in it has changed.",
    reports: [kubernetesIssue(130001)],
    seconds: 20,
    fixtures: ['kubelet-restart/resident.yaml'],
    needs: [kubeletRestart],
    spare: 'node',
    knownBugs: [{ bug: 'kubernetes#130001', breaks: judgement, race: true }],
  },
  async (scene) => {
    scene.shortcut('It looks for the first report, on which the request for a serving certificate waits.');
    const { node, before, control } = await restartedNode(scene);

    const isNew = (now: Node): boolean => heartbeatOf(now) > heartbeatOf(before);
    const reported = state('newly reported', isNew, heartbeatOf);
    await scene.verify(judgement, () => eventually(node, reported, { within: timeouts.kubelet, control }), {
      signature: () => !node.is(reported) && node.is(condition('Ready')),
      raceWasRun: () => reportedUnprompted(node.seen, isNew),
    });
  },
);
