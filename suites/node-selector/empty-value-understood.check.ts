import { admissionPolicy, attempt, check, eventually, expect, Pod, state, type Attempt } from 'kube-relapse';
import { bugzilla } from '../reports.ts';
import { namespaceNodeSelector } from './regions.ts';

const judgement = 'a new pod gets both labels';
const [role, zone] = ['kube-relapse.io/role', 'kube-relapse.io/zone'];

/** A selector that admission cannot read is an internal error. */
const statuses = [500];

export default check(
  {
    id: 'node-selector/empty-value-understood',
    rule: "A namespace's node selector may have an empty value before a comma.",
    reports: [bugzilla(1923847)],
    seconds: 2,
    fixtures: ['node-selector/router.yaml'],
    needs: [namespaceNodeSelector],
    faults: [
      admissionPolicy('node-selector/faults/misread-empty-value.yaml', {
        name: 'the comma is taken for the value',
        breaks: judgement,
        shows: /expected: identifier/,
      }),
    ],
  },
  async (scene) => {
    const { given, verify, annotateNamespace, read, send, manifest, use } = scene;
    const dryRun = (): Promise<Pod> => send(manifest(Pod, 'router'), { dryRun: true });
    await given('a pod would be admitted', dryRun);

    await annotateNamespace({ [use(namespaceNodeSelector)]: `${role}=,${zone}=a` });

    const answers = read('the answer to a dry run', async () => {
      const answer = await attempt(dryRun, { statuses });
      return { ...answer, selector: answer.reply?.spec?.nodeSelector };
    });
    const heedsIt = state(
      'refused, or given a label',
      ({ outcome, selector }: Attempt & { selector: Record<string, string> | undefined }) =>
        outcome === 'refused' || [role, zone].some((key) => selector?.[key] !== undefined),
    );
    // This very answer is judged, since the next may come from an API server that has not read the selector.
    const { selector, message } = await given('the selector is in force', () => eventually(answers, heedsIt));
    await verify(judgement, () =>
      expect({ refusal: message, ...selector }, "the pod's node selector").toMatchObject({
        refusal: undefined,
        [role]: '',
        [zone]: 'a',
      }),
    );
  },
);
