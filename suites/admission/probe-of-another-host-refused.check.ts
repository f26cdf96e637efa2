import { attempt, check, expect, Pod, type Attempt } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';

const judgement = 'a probe of another host is refused';

export default check(
  {
    id: 'admission/probe-of-another-host-refused',
    rule: "Pod Security's baseline level refuses a pod whose probe names a host.",
    reports: [kubernetesIssue(99425)],
    seconds: 1,
    podSecurity: 'baseline',
    knownBugs: [{ bug: 'kubernetes#99425', breaks: judgement }],
  },
  async ({ given, verify, send, manifest }) => {
    const admit = (pod: Pod): Promise<Attempt> => attempt(() => send(pod, { dryRun: true }));
    await given('a probe of the pod itself is admitted', async () =>
      expect(await admit(manifest(Pod, 'probed'))).toEqual({ outcome: 'accepted' }),
    );
    await given('the level is enforced', async () =>
      expect(await admit(manifest(Pod, 'probed', { spec: { hostPID: true } }))).toMatchObject({
        message: expect.stringContaining('violates PodSecurity'),
      }),
    );

    const elsewhere = await admit(manifest(Pod, 'probed-elsewhere'));

    await given('the server answers', () => expect(elsewhere.outcome).not.toBe('dropped'));
    const refusal = { outcome: 'refused', message: expect.stringMatching(/violates PodSecurity.*probe/) };
    await verify(judgement, () => expect(elsewhere).toMatchObject(refusal), {
      signature: () => elsewhere.outcome === 'accepted',
    });
  },
);
