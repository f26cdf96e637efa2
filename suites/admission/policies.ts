import { served, ValidatingAdmissionPolicy, ValidatingAdmissionPolicyBinding, type Scene } from 'kube-relapse';

type ParamRef = NonNullable<ValidatingAdmissionPolicyBinding['spec']>['paramRef'];

export const admissionPolicies = {
  ...served(ValidatingAdmissionPolicy, 'Use Kubernetes 1.30 or later.'),
  kinds: [ValidatingAdmissionPolicy, ValidatingAdmissionPolicyBinding],
};

/** Binds the policy that is named after the check's namespace to the ConfigMaps there that are labelled `judged`. */
export function bindingIn({ namespace, uniqueName }: Scene, paramRef?: ParamRef): ValidatingAdmissionPolicyBinding {
  const matchResources = {
    namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': namespace } },
    objectSelector: { matchLabels: { judged: 'true' } },
  };
  return {
    ...ValidatingAdmissionPolicyBinding,
    metadata: { name: uniqueName('binding') },
    spec: { policyName: namespace, validationActions: ['Deny'], matchResources, paramRef },
  };
}
