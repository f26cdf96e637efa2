import { check, extraNodes, mayCrash } from 'kube-relapse';
import { keepsRunning, verifyNoCrash } from '../crashes.ts';
import { kubernetesPull } from '../reports.ts';
import { beside } from './constraints.ts';
import { addNode, clearingPods, onExtraNodes } from './extra-nodes.ts';
import { idlePod, idlePodFixture, placed } from './idle-pods.ts';

const containerStatuses = [{ name: 'main', resources: { requests: { cpu: '2m' } } }];

export default check(
  {
    id: 'scheduling/requests-only-in-status-are-harmless',
    rule: 'A container whose status has requests, where its spec has none, does not crash the scheduler.',
    reports: [kubernetesPull(132895)],
    seconds: 4,
    fixtures: [idlePodFixture],
    needs: [mayCrash, extraNodes],
    leaveUnset: ['nodeSelector', 'resources'],
    knownBugs: [{ bug: 'kubernetes#132895', breaks: keepsRunning('kube-scheduler') }],
  },
  clearingPods(async (scene) => {
    scene.shortcut('The check writes the status that a kubelet would.');
    await scene.given('there is a node', () => addNode(scene));
    const pod = await scene.given('a pod with no requests is on it', () =>
      placed(scene, idlePod(scene, 'web', onExtraNodes(scene))),
    );

    await verifyNoCrash(scene, 'kube-scheduler', {
      async provoke() {
        await pod.patch({ status: { containerStatuses } }, { subresource: 'status' });
        await pod.patch({ metadata: { labels: { app: 'web' } } });
      },
      // The scheduler hears of the label after the status.
      dealtWith: () => placed(scene, idlePod(scene, 'follower', { ...onExtraNodes(scene), ...beside('web') })),
      panic: /assignment to entry in nil map[^]*maxResourceList/,
    });
  }),
);
