import { check, expect, Pod } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { podResourcesField } from './pod-resources.ts';

const judgement = 'with empty resources of its own it has the same class';

export default check(
  {
    id: 'pods/empty-pod-resources-keep-qos-class',
    rule: "An empty spec.resources leaves a pod the QoS class that its containers' resources give it.",
    reports: [kubernetesIssue(135082)],
    seconds: 1,
    needs: [podResourcesField],
    knownBugs: [{ bug: 'kubernetes#135082', breaks: judgement }],
  },
  async ({ given, verify, manifest, send }) => {
    const classWith = async (resources?: object): Promise<string | undefined> =>
      (await send(manifest(Pod, 'reserved', { spec: { resources } }), { dryRun: true })).status?.qosClass;
    const usual = await classWith();
    await given('a pod whose container has requests is not BestEffort', () =>
      expect(usual).toMatch(/Guaranteed|Burstable/),
    );

    const withEmpty = await classWith({});

    await verify(judgement, () => expect(withEmpty, 'status.qosClass').toBe(usual), {
      signature: () => withEmpty === 'BestEffort',
    });
  },
);
