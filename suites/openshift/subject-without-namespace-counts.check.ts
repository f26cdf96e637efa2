import { check, eventually, RoleBinding } from 'kube-relapse';
import { ocpBug } from '../reports.ts';
import { atLevel, labelled, syncedNamespace, syncerAtWork, syncerHasNoEffect } from './label-syncer.ts';
import { openShift } from './platform.ts';

const judgement = 'the namespace becomes privileged';

export default check(
  {
    id: 'openshift/subject-without-namespace-counts',
    rule: "An SCC that is bound to a service account with no namespace counts towards the Pod Security labels of the binding's.",
    reports: [ocpBug(160)],
    seconds: 3,
    needs: [openShift],
    faults: [syncerHasNoEffect(labelled, { name: 'the labels stay', breaks: judgement, shows: /restricted|baseline/ })],
  },
  async (scene) => {
    const { namespace } = await syncedNamespace(scene);

    await scene.create(RoleBinding, 'privileged');

    await scene.verify(judgement, () => eventually(namespace, atLevel('privileged'), { control: syncerAtWork(scene) }));
  },
);
