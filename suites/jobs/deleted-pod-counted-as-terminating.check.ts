import { check, expect } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { writesPodStatus } from '../workload-status.ts';
import { countsOnSuspension } from './suspension.ts';

const judgement = 'the same write counts the pod as terminating';

export default check(
  {
    id: 'jobs/deleted-pod-counted-as-terminating',
    rule: 'A pod that its Job deletes moves from active to terminating in one status write.',
    reports: [kubernetesIssue(125089)],
    seconds: 3,
    needs: [writesPodStatus],
    fixtures: ['jobs/suspension.yaml'],
    knownBugs: [{ bug: 'kubernetes#125089', breaks: judgement }],
  },
  async (scene) => {
    const { terminating } = await countsOnSuspension(scene);

    await scene.verify(judgement, () => expect(terminating, 'terminating pods').toBe(1), {
      signature: () => terminating === 0,
    });
  },
);
