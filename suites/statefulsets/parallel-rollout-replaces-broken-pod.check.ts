import { atLeast, check, eventually, Pod, StatefulSet } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { podAt, version } from '../workload-pods.ts';

const judgement = 'the broken pod is replaced';

export default check(
  {
    id: 'statefulsets/parallel-rollout-replaces-broken-pod',
    rule: 'A Parallel StatefulSet replaces a pod that never became ready once its template has been corrected.',
    reports: [kubernetesIssue(137409)],
    seconds: 3,
    fixtures: ['statefulsets/db.yaml'],
    knownBugs: [{ bug: 'kubernetes#137409', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, create, all, controls, shortcut } = scene;
    shortcut('The pod is broken in that it names a scheduler that does not exist.');
    const set = await create(StatefulSet, 'db');
    const pod = await given('it has a pod that is not ready', () => podAt(scene, 1));

    await set.patch({ spec: { template: version(2) } });

    await given('the controller has seen the change', () => eventually(set, { status: { observedGeneration: 2 } }));
    await verify(
      judgement,
      () => eventually(all(Pod), atLeast<Pod>(1, version(2)), { control: controls.statefulSetController }),
      {
        // The controller has not even asked for it to go.
        signature: () => pod.seen.every((one) => one && !one.metadata.deletionTimestamp) && pod.is(version(1)),
      },
    );
  },
);
