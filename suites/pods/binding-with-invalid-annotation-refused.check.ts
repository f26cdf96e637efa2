import { check } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { bindingIsRefused, podBindings, refusedOtherwise, verifyBindingIsRefused } from './bindings.ts';

export default check(
  {
    id: 'pods/binding-with-invalid-annotation-refused',
    rule: 'A Binding cannot give a pod an annotation that the pod itself may not have.',
    reports: [kubernetesPull(143312)],
    seconds: 1,
    needs: [podBindings],
    fixtures: ['pods/unscheduled.yaml'],
    knownBugs: [
      {
        bug: 'kubernetes#143312',
        breaks: bindingIsRefused,
        twin: 'pods/binding-to-no-node-refused',
        lookalike: refusedOtherwise,
      },
    ],
  },
  (scene) => verifyBindingIsRefused(scene, { annotations: { 'not a key': 'true' }, blamed: 'not a key' }),
);
