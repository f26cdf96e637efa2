import { check } from 'kube-relapse';
import { kubernetesIssue, kubernetesPull } from '../reports.ts';
import { podBindings, verifyBindingIsRefused } from './bindings.ts';

export default check(
  {
    id: 'pods/binding-to-no-node-refused',
    rule: 'A Binding that names no node is refused.',
    reports: [kubernetesIssue(136723), kubernetesPull(143312)],
    seconds: 1,
    needs: [podBindings],
    fixtures: ['pods/unscheduled.yaml'],
  },
  (scene) => verifyBindingIsRefused(scene, { node: '', blamed: 'target.name' }),
);
