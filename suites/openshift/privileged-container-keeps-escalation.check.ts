import { check, expect } from 'kube-relapse';
import { bugzilla } from '../reports.ts';
import { admissionOf, changedScc, enforceOwnScc, podUnderOwnScc, underOwnScc } from './scc.ts';

const judgement = 'the pod is admitted';

export default check(
  {
    id: 'openshift/privileged-container-keeps-escalation',
    rule: 'An SCC that turns privilege escalation off by default leaves it on for a privileged container.',
    reports: [bugzilla(1934400)],
    seconds: 2,
    ...underOwnScc,
    faults: [
      changedScc(
        { allowPrivilegeEscalation: false },
        { name: 'every container gets the default', breaks: judgement, shows: /`privileged` to true/ },
      ),
    ],
  },
  async (scene) => {
    const { given, verify } = scene;
    await enforceOwnScc(scene, { allowPrivilegedContainer: true, defaultAllowPrivilegeEscalation: false });
    const { reply } = await admissionOf(scene, 'an ordinary container', podUnderOwnScc(scene));
    await given('it gets the default', () =>
      expect(reply?.spec?.containers[0]?.securityContext).toMatchObject({ allowPrivilegeEscalation: false }),
    );

    const containers = [{ name: 'main', image: 'busybox', securityContext: { privileged: true } }];
    const answer = await admissionOf(scene, 'a privileged one', podUnderOwnScc(scene, { containers }));

    // Validation refuses a privileged container that has escalation off.
    await verify(judgement, () => expect(answer).toEqual({ outcome: 'accepted' }));
  },
);
