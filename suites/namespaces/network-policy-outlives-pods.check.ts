import { check, gone, NetworkPolicy, stays } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { createHeldPod, deleteNamespaceAround, withAHeldPod } from './deletion.ts';

const judgement = 'the NetworkPolicy is still there';

export default check(
  {
    id: 'namespaces/network-policy-outlives-pods',
    rule: "Deleting a namespace leaves its NetworkPolicies in place until the namespace's pods are gone.",
    reports: [kubernetesIssue(126587)],
    seconds: 8,
    ...withAHeldPod,
    knownBugs: [{ bug: 'kubernetes#126587', breaks: judgement }],
  },
  async (scene) => {
    const policy = await scene.create(NetworkPolicy, 'deny-all');
    const pod = await createHeldPod(scene);

    await deleteNamespaceAround(scene, pod);

    await scene.verify(judgement, () => stays(policy, { metadata: { name: policy.name } }), {
      signature: () => policy.is(gone) && !pod.is(gone),
      judgesDisruption: true,
    });
  },
);
