import { check } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { verifyScaleDown } from './full-quota.ts';

export default check(
  {
    id: 'statefulsets/scale-down-under-full-quota',
    rule: 'A Parallel StatefulSet under a full quota scales down when it has all the pods that are to stay.',
    reports: [kubernetesIssue(140858)],
    seconds: 3,
    fixtures: ['statefulsets/db.yaml', 'statefulsets/quota.yaml'],
  },
  (scene) => verifyScaleDown(scene, { missing: 2, replicas: 1 }),
);
