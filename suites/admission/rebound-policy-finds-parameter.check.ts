import { check, fault, leaveToDisrupt, PodTemplate, ValidatingAdmissionPolicy } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { findsNewParameter, unbound, verifyRebinding, withAParameterPolicy } from './rebinding.ts';

export default check(
  {
    id: 'admission/rebound-policy-finds-parameter',
    rule: 'A policy that is unbound and bound again finds a new parameter of a built-in kind.',
    reports: [kubernetesIssue(130887)],
    seconds: 21,
    ...withAParameterPolicy,
    // Where the bug is, no policy can have a PodTemplate for its parameter again until the API server restarts.
    needs: [...withAParameterPolicy.needs, leaveToDisrupt],
    // While any policy with such a parameter is bound, the API server keeps watching the kind, and the bug stays hidden.
    exclusive: ['policies with a PodTemplate for a parameter'],
    knownBugs: [
      {
        bug: 'kubernetes#130887',
        breaks: findsNewParameter,
        twin: 'admission/rebound-policy-finds-watched-parameter',
        lookalike: fault({
          name: 'the policy refuses for another reason',
          breaks: findsNewParameter,
          shows: /another reason/,
          after: unbound,
          async inject({ place, namespace }) {
            const policy = await place.watchClusterWide(ValidatingAdmissionPolicy, namespace);
            await policy.patch({
              spec: { paramKind: null, validations: [{ expression: 'false', message: 'another reason' }] },
            });
          },
        }),
      },
    ],
  },
  (scene) => {
    scene.shortcut("The parameter is a PodTemplate, so that the cluster's own policies can go on using ConfigMaps.");
    return verifyRebinding(scene, PodTemplate);
  },
);
