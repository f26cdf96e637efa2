import { admissionPolicy, attempt, check, eventually, expect, type Pod } from 'kube-relapse';
import { answerTo } from '../answers.ts';
import { ocpBug } from '../reports.ts';
import { enforceOwnScc, podUnderOwnScc, underOwnScc } from './scc.ts';

const judgement = "the network's annotation is accepted";

export default check(
  {
    id: 'openshift/network-annotation-skips-scc',
    rule: "An update that only adds OVN's network annotation to a pod is not judged by the SCCs again.",
    reports: [ocpBug(11933)],
    seconds: 2,
    ...underOwnScc,
    faults: [
      admissionPolicy('openshift/faults/updates-judged-again.yaml', {
        name: 'every update is judged again',
        breaks: judgement,
        shows: /no SCC admits the pod/,
      }),
    ],
  },
  async (scene) => {
    const { given, verify, read, place, shortcut } = scene;
    const scc = await enforceOwnScc(scene);
    const pod = await place.create(podUnderOwnScc(scene));
    const annotate = (key: string): Promise<Pod> =>
      pod.patch({ metadata: { annotations: { [key]: '{}' } } }, { dryRun: true });

    shortcut("The pod's SCC is deleted, so that no update which is judged again can pass.");
    await scc.delete();
    const other = read(
      'another annotation',
      async () => (await attempt(() => annotate('other'))).message ?? 'accepted',
    );
    await given('any other annotation is refused', () => eventually(other, expect.stringContaining('required SCC')));

    const answer = await answerTo(scene, 'the update', () => annotate('k8s.ovn.org/pod-networks'));
    await verify(judgement, () => expect(answer).toEqual({ outcome: 'accepted' }));
  },
);
