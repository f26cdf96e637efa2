import { attempt, check, ConfigMap, eventually, expect, ValidatingAdmissionPolicy, type Attempt } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { admissionPolicies, bindingIn } from './policies.ts';

const allMade = 'every check was made';

export default check(
  {
    id: 'admission/library-calls-count-as-cost',
    rule: "An admission policy's expression is stopped when its authorizer checks pass the cost limit.",
    reports: [kubernetesIssue(124542)],
    seconds: 3,
    needs: [admissionPolicies],
    knownBugs: [{ bug: 'kubernetes#124542', breaks: 'five checks pass the limit' }],
  },
  async (scene) => {
    const { given, verify, send, manifest, read, namespace } = scene;
    await send(manifest(ValidatingAdmissionPolicy, 'costly', { metadata: { name: namespace } }));
    await send(bindingIn(scene));
    const creating = (name: string) => (): Promise<Attempt> =>
      attempt(() => send(manifest(ConfigMap, name), { dryRun: true }));
    await given('one check is within the limit', () =>
      eventually(read('one check', creating('one-check')), { message: expect.stringContaining(allMade) }),
    );

    const costly = await given('the policy judges an object that takes five', () =>
      eventually(read('five checks', creating('five-checks')), { message: expect.stringContaining(`'${namespace}'`) }),
    );

    await verify(
      'five checks pass the limit',
      () => expect(costly.message, 'the refusal').toContain('cost limit exceeded'),
      {
        signature: () => costly.message?.includes(allMade) === true,
      },
    );
  },
);
