import { check } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { bindingIsRefused, podBindings, refusedOtherwise, verifyBindingIsRefused } from './bindings.ts';

export default check(
  {
    id: 'pods/binding-to-invalid-node-name-refused',
    rule: 'A Binding cannot tie a pod to a name that no node may have.',
    reports: [kubernetesIssue(136723)],
    seconds: 1,
    needs: [podBindings],
    fixtures: ['pods/unscheduled.yaml'],
    knownBugs: [
      {
        bug: 'kubernetes#136723',
        breaks: bindingIsRefused,
        twin: 'pods/binding-to-no-node-refused',
        lookalike: refusedOtherwise,
      },
    ],
  },
  (scene) => verifyBindingIsRefused(scene, { node: 'Not_A_Node', blamed: 'Not_A_Node' }),
);
