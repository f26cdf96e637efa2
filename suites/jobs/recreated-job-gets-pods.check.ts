import { check, Job, replay, stubWebhook } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { getsItsPod, nightlyFixture, verifySuccessorDuringCreation } from './successors.ts';

export default check(
  {
    id: 'jobs/recreated-job-gets-pods',
    rule: 'A Job gets its pod although one with its name was deleted while its own pod was being created.',
    reports: [kubernetesPull(142247)],
    seconds: 27,
    fixtures: [nightlyFixture],
    needs: [stubWebhook],
    knownBugs: [
      {
        bug: 'kubernetes#142247',
        breaks: getsItsPod,
        race: true,
        twin: 'jobs/renamed-job-gets-pods',
        lookalike: replay(Job, {
          name: 'the controller never starts the new Job',
          breaks: getsItsPod,
          shows: /active: 1/,
          edit: ({ status }) => delete status?.startTime,
        }),
      },
    ],
  },
  (scene) => verifySuccessorDuringCreation(scene, 'nightly'),
);
