import { check, expect } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { writesPodStatus } from '../workload-status.ts';
import { countsOnSuspension } from './suspension.ts';

const judgement = 'the same write stops counting the pod as ready';

export default check(
  {
    id: 'jobs/deleted-pod-not-counted-as-ready',
    rule: 'A pod that its Job deletes leaves the active and the ready count in one status write.',
    reports: [kubernetesIssue(125185)],
    seconds: 3,
    needs: [writesPodStatus],
    fixtures: ['jobs/suspension.yaml'],
    knownBugs: [{ bug: 'kubernetes#125185', breaks: judgement }],
  },
  async (scene) => {
    const { ready } = await countsOnSuspension(scene);

    await scene.verify(judgement, () => expect(ready, 'ready pods').toBe(0), { signature: () => ready === 1 });
  },
);
