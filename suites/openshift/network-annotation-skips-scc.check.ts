import { admissionPolicy, attempt, check, eventually, expect, type Attempt, type Pod } from 'kube-relapse';
import { ocpBug } from '../reports.ts';
import { enforceOwnScc, podUnderOwnScc, underOwnScc } from './scc.ts';

const judgement = "the network's annotation is accepted";

const [other, network] = ['other', 'k8s.ovn.org/pod-networks'];

/** An API server that still has the SCC accepts any update, so one accepted answer shows nothing. */
const keys = [other, network, network, network, other, network, network, network, other];

async function answersInTurn(
  annotate: (key: string) => Promise<Pod>,
): Promise<{ sccIsGone: boolean; answers: Attempt[] }> {
  const answers: Attempt[] = [];
  for (const key of keys) {
    const answer = await attempt(() => annotate(key));
    if (key === network) answers.push(answer);
    else if (!answer.message?.includes('required SCC')) return { sccIsGone: false, answers };
  }
  return { sccIsGone: true, answers };
}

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
    const tries = read('the answers to both annotations', () => answersInTurn(annotate));
    const { answers } = await given('any other annotation is refused', () => eventually(tries, { sccIsGone: true }));

    await given('the server answers each update', () =>
      expect(answers.map(({ outcome }) => outcome)).not.toContain('dropped'),
    );
    const answer = answers.find(({ outcome }) => outcome === 'refused') ?? answers[0];
    await verify(judgement, () => expect(answer).toEqual({ outcome: 'accepted' }));
  },
);
