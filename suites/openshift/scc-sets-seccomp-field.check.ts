import { check, expect, Pod, replay } from 'kube-relapse';
import { ocpBug } from '../reports.ts';
import { openShift } from './platform.ts';

const judgement = 'the pod has the profile in its field';

export default check(
  {
    id: 'openshift/scc-sets-seccomp-field',
    rule: 'An SCC that gives a pod its seccomp profile sets the field, which is what Pod Security and the kubelet read.',
    reports: [ocpBug(7267)],
    seconds: 2,
    fixtures: ['openshift/pod.yaml'],
    needs: [openShift],
    // At the restricted level, a pod without the field would be refused before it could be looked at.
    podSecurity: 'privileged',
    faults: [
      replay(Pod, {
        name: 'only the annotation is set',
        breaks: judgement,
        shows: /undefined/,
        edit: ({ spec }) => delete spec?.securityContext?.seccompProfile,
      }),
    ],
  },
  async ({ given, verify, create }) => {
    const pod = await create(Pod, 'app', {
      metadata: { annotations: { 'openshift.io/required-scc': 'restricted-v2' } },
    });
    const { metadata, spec } = pod.latest;
    await given('the restricted SCC has admitted a pod that names no profile', () =>
      expect(metadata.annotations).toMatchObject({ 'openshift.io/scc': 'restricted-v2' }),
    );

    await verify(judgement, () =>
      expect(spec?.securityContext?.seccompProfile?.type, "the pod's seccomp profile").toBe('RuntimeDefault'),
    );
  },
);
