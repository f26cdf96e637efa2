import { kind, need, Unmet, type Need, type Scene } from 'kube-relapse';
import { bindingIn } from './policies.ts';

const group = 'admissionregistration.k8s.io';
const versions = [`${group}/v1`, `${group}/v1beta1`];
const policyKind = 'MutatingAdmissionPolicy';
const bindingKind = 'MutatingAdmissionPolicyBinding';

/** Gives the API version that serves them. */
export const mutatingPolicies: Need<string> = need({
  name: 'mutating admission policies',
  // With the gate and without the API version, the API server would wait for the policies for ever.
  onKind: [
    {
      releases: '>=1.34.0 <1.36.0',
      featureGates: { MutatingAdmissionPolicy: true },
      runtimeConfig: { [`${group}/v1beta1`]: 'true' },
    },
  ],
  kinds: versions.flatMap((version) => [kind(version, policyKind), kind(version, bindingKind)]),
  async find({ client }) {
    for (const version of versions) if (await client.serves(kind(version, policyKind))) return version;
    throw new Unmet(
      `${policyKind} is not served`,
      `Use Kubernetes 1.36 or later, or 1.34 with the ${policyKind} gate and ${group}/v1beta1 on.`,
    );
  },
});

/** Binds a policy that merges a CEL object into the new pods of the check's namespace that are labelled `judged`. */
export async function mergeIntoPods(scene: Scene, expression: string): Promise<void> {
  const { send, use, namespace } = scene;
  const apiVersion = use(mutatingPolicies);
  const pods = { apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['pods'] };
  const { metadata, spec: { policyName, matchResources } = {} } = bindingIn(scene);
  const spec = {
    matchConstraints: { ...matchResources, resourceRules: [pods] },
    reinvocationPolicy: 'Never',
    mutations: [{ patchType: 'ApplyConfiguration', applyConfiguration: { expression } }],
  };
  await send({ apiVersion, kind: policyKind, metadata: { name: namespace }, spec });
  await send({ apiVersion, kind: bindingKind, metadata, spec: { policyName, matchResources } });
}
