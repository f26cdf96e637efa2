import { check, eventually, extraNodes, mayCrash, Pod } from 'kube-relapse';
import { keepsRunning, verifyNoCrash } from '../crashes.ts';
import { kubernetesPull } from '../reports.ts';
import { addNode, clearingPods, onExtraNodes } from '../scheduling/extra-nodes.ts';
import { hasNode } from '../scheduling/idle-pods.ts';
import { ask, deviceFixtures, publish } from './devices.ts';
import { partitions } from './features.ts';

export default check(
  {
    id: 'dra/claim-for-all-partitions-is-met',
    rule: 'The scheduler lives through a claim for all devices, where one of them uses shared counters.',
    reports: [kubernetesPull(138885)],
    seconds: 8,
    fixtures: [...deviceFixtures, 'dra/whole-card.yaml'],
    needs: [partitions, extraNodes, mayCrash],
    leaveUnset: ['nodeSelector'],
    knownBugs: [{ bug: 'kubernetes#138885', breaks: keepsRunning('kube-scheduler') }],
  },
  clearingPods(async (scene) => {
    const node = await scene.given('there is a node', () => addNode(scene));
    await publish(scene, 'whole', { nodes: [node.name] });

    await verifyNoCrash(scene, 'kube-scheduler', {
      provoke: () => ask(scene, 'all', onExtraNodes(scene)),
      dealtWith: () => eventually(scene.watch(Pod, 'all'), hasNode),
      panic: /nil pointer[^]*checkAvailableCounters/,
    });
  }),
);
