import { atLeast, check, condition, Deployment, eventually, expect, ReplicaSet } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';

const judgement = 'it gets a ReplicaSet';

const nameRefused = condition('Progressing', 'False', {
  reason: 'ReplicaSetCreateError',
  message: expect.stringContaining('no more than 253'),
});

export default check(
  {
    id: 'deployments/longest-name-gets-replica-set',
    rule: 'A Deployment with the longest name that the server accepts gets a ReplicaSet.',
    reports: [kubernetesIssue(116447)],
    seconds: 1,
    fixtures: ['deployments/web.yaml'],
    kinds: [ReplicaSet],
    knownBugs: [{ bug: 'kubernetes#116447', breaks: judgement }],
  },
  async ({ verify, create, all, controls }) => {
    const name = 'web-'.padEnd(253, 'x');
    const deployment = await create(Deployment, 'web', { metadata: { name }, spec: { replicas: 0 } });

    await verify(
      judgement,
      () => eventually(all(ReplicaSet), atLeast<ReplicaSet>(1), { control: controls.deploymentController }),
      { signature: () => deployment.is(nameRefused) },
    );
  },
);
