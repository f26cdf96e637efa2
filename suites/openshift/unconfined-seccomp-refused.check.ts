import { check, expect } from 'kube-relapse';
import { ocpBug } from '../reports.ts';
import { admissionOf, changedScc, enforceOwnScc, podUnderOwnScc, underOwnScc } from './scc.ts';

const judgement = 'the pod is refused';

export default check(
  {
    id: 'openshift/unconfined-seccomp-refused',
    rule: "An SCC that allows only the runtime's default seccomp profile refuses an unconfined pod.",
    reports: [ocpBug(6030)],
    seconds: 2,
    ...underOwnScc,
    faults: [
      changedScc(
        { seccompProfiles: ['runtime/default', '*'] },
        { name: 'the default profile lets any other through', breaks: judgement, shows: /accepted/ },
      ),
    ],
  },
  async (scene) => {
    await enforceOwnScc(scene);

    const unconfined = podUnderOwnScc(scene, { securityContext: { seccompProfile: { type: 'Unconfined' } } });
    const answer = await admissionOf(scene, 'an unconfined pod', unconfined);

    const message = expect.stringContaining('not an allowed seccomp profile');
    await scene.verify(judgement, () => expect(answer).toEqual({ outcome: 'refused', status: 403, message }));
  },
);
