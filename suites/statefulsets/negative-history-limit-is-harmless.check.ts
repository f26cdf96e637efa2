import { check, eventually, mayCrash, StatefulSet } from 'kube-relapse';
import { keepsRunning, verifyNoCrash } from '../crashes.ts';
import { kubernetesIssue } from '../reports.ts';

export default check(
  {
    id: 'statefulsets/negative-history-limit-is-harmless',
    rule: 'A StatefulSet with a negative revisionHistoryLimit does not crash the controller manager.',
    reports: [kubernetesIssue(129018)],
    seconds: 3,
    needs: [mayCrash],
    fixtures: ['statefulsets/db.yaml'],
    knownBugs: [{ bug: 'kubernetes#129018', breaks: keepsRunning('kube-controller-manager') }],
  },
  (scene) =>
    verifyNoCrash(scene, 'kube-controller-manager', {
      provoke: () => scene.create(StatefulSet, 'db', { spec: { revisionHistoryLimit: -1 } }),
      dealtWith: () => eventually(scene.watch(StatefulSet, 'db'), { status: { observedGeneration: 1 } }),
      panic: /slice bounds out of range[^]*truncateHistory/,
    }),
);
