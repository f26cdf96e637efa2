import { attempt, check, eventually, expect, Pod, state } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { mergeIntoPods, mutatingPolicies } from './mutating-policies.ts';

const judgement = 'a pod that repeats a variable gets the label';

export default check(
  {
    id: 'admission/policy-mutates-pod-with-repeated-variable',
    rule: 'A mutating admission policy can label a pod that has two variables of one name.',
    reports: [kubernetesPull(135560)],
    seconds: 3,
    needs: [mutatingPolicies],
    knownBugs: [{ bug: 'kubernetes#135560', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, send, manifest, read } = scene;
    const labelOf = async (name: string): Promise<string> =>
      (await send(manifest(Pod, name), { dryRun: true })).metadata.labels?.mutated ?? 'unset';
    await given('such a pod is admitted with no policy', () => labelOf('repeating'));
    await mergeIntoPods(scene, "Object{metadata: Object.metadata{labels: {'mutated': 'yes'}}}");
    const plain = read('the label of a plain pod', () => labelOf('plain'));
    await given('a plain pod gets the label', () => eventually(plain, 'yes'));

    // Of several API servers, one may not have the policy yet.
    const repeating = read('the label of a repeating pod, or its refusal', async () => {
      const { outcome, message, reply } = await attempt(() => labelOf('repeating'));
      return outcome === 'dropped' ? 'unset' : (message ?? reply);
    });
    const answer = await given('the policy meets a pod that repeats a variable', () =>
      eventually(
        repeating,
        state('labelled or refused', (label?: string) => label !== 'unset'),
      ),
    );

    await verify(judgement, () => expect(answer, "the server's answer").toBe('yes'), {
      signature: () => answer?.includes('duplicate entries for key [name="LEVEL"]') === true,
    });
  },
);
