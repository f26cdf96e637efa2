import { check, fault, Pod, ResourceQuota } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { holdByFinalizer } from '../workload-pods.ts';
import { cannotRefill, surplusRemoved, verifyScaleDown } from './full-quota.ts';

export default check(
  {
    id: 'statefulsets/scale-down-with-gap-under-full-quota',
    rule: 'A Parallel StatefulSet under a full quota scales down even though a pod that is to stay is missing.',
    reports: [kubernetesIssue(140858)],
    seconds: 18,
    fixtures: ['statefulsets/db.yaml', 'statefulsets/quota.yaml'],
    knownBugs: [
      {
        bug: 'kubernetes#140858',
        breaks: surplusRemoved,
        twin: 'statefulsets/scale-down-under-full-quota',
        lookalike: fault({
          name: 'there is room, and a finalizer holds the surplus pod',
          breaks: surplusRemoved,
          shows: /example\.com\/hold/,
          after: cannotRefill,
          async inject(scene) {
            await holdByFinalizer(scene, scene.watch(Pod, 'db-2'));
            await scene.watch(ResourceQuota, 'two-pods').delete();
          },
        }),
      },
    ],
  },
  (scene) => verifyScaleDown(scene, { missing: 1, replicas: 2 }),
);
