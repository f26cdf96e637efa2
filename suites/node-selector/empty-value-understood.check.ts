import { admissionPolicy, attempt, check, eventually, expect, Pod } from 'kube-relapse';
import { answerTo } from '../answers.ts';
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

    const isInForce = read('admission has read the selector', async () => {
      const { outcome, reply } = await attempt(dryRun, { statuses });
      return outcome === 'refused' || [role, zone].some((key) => reply?.spec?.nodeSelector?.[key] !== undefined);
    });
    await given('the selector is in force', () => eventually(isInForce, true));
    const { reply, message } = await answerTo(scene, 'a dry run', dryRun, statuses);
    await verify(judgement, () =>
      expect({ refusal: message, ...reply?.spec?.nodeSelector }, "the pod's node selector").toMatchObject({
        refusal: undefined,
        [role]: '',
        [zone]: 'a',
      }),
    );
  },
);
