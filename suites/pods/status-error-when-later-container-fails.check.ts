import { check, fault, Pod } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { endedPod, statusIsError, verifyStatusIsError } from './mixed-results.ts';

export default check(
  {
    id: 'pods/status-error-when-later-container-fails',
    rule: 'STATUS is Error when a container has failed, even if one that succeeded sorts before it.',
    reports: [kubernetesIssue(107713)],
    seconds: 8,
    fixtures: ['pods/mixed-results.yaml'],
    knownBugs: [
      {
        bug: 'kubernetes#107713',
        breaks: statusIsError,
        twin: 'pods/status-error-when-first-container-fails',
        lookalike: fault({
          name: 'STATUS is something else again',
          breaks: statusIsError,
          shows: /OOMKilled/,
          after: 'a pod ends with container-a failed',
          inject: ({ watch }) =>
            watch(Pod, 'my-pod-container-a').patch(
              [{ op: 'replace', path: '/status/containerStatuses/0/state/terminated/reason', value: 'OOMKilled' }],
              { type: 'json', subresource: 'status' },
            ),
        }),
      },
    ],
  },
  async (scene) => verifyStatusIsError(scene, await endedPod(scene, 'container-a')),
);
