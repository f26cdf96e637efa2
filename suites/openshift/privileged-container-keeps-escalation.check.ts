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
    const { given, verify, send } = scene;
    await enforceOwnScc(scene, { allowPrivilegedContainer: true, defaultAllowPrivilegeEscalation: false });
    await given('an ordinary container gets the default', async () => {
      const { spec } = await send(podUnderOwnScc(scene), { dryRun: true });
      expect(spec?.containers[0]?.securityContext).toMatchObject({ allowPrivilegeEscalation: false });
    });

    const containers = [{ name: 'main', image: 'busybox', securityContext: { privileged: true } }];
    const answer = await admissionOf(scene, 'a privileged one', podUnderOwnScc(scene, { containers }));

    // Validation refuses a privileged container that has escalation off.
    await verify(judgement, () => expect(answer).toEqual({ outcome: 'accepted' }));
  },
);
