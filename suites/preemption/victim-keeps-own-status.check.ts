import {
  check,
  condition,
  eventually,
  expect,
  gone,
  history,
  matches,
  never,
  Unmet,
  usableNodes,
  type Pod,
} from 'kube-relapse';
import { onNode } from '../nodes.ts';
import { kubernetesIssue } from '../reports.ts';
import { awayFrom } from '../scheduling/constraints.ts';
import { asking, idlePod, idlePodFixture, placed } from '../scheduling/idle-pods.ts';
import { lowestPriorities, priority } from './priorities.ts';

const judgement = 'the victim keeps its QoS class';
const limits = { cpu: '20m', memory: '32Mi' };
const preempted = condition('DisruptionTarget', 'True', { reason: 'PreemptionByScheduler' });
const burstable = { status: { qosClass: 'Burstable' } };

export default check(
  {
    id: 'preemption/victim-keeps-own-status',
    rule: 'A preempted pod keeps its own status, and does not get that of the pod it makes way for.',
    reports: [kubernetesIssue(126643)],
    seconds: 3,
    fixtures: [idlePodFixture],
    needs: [usableNodes, lowestPriorities],
    knownBugs: [{ bug: 'kubernetes#126643', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, use, place, shortcut } = scene;
    shortcut(
      'The victim is Guaranteed, where the report has a BestEffort one, and anti-affinity forces the preemption.',
    );
    const here = onNode(use(usableNodes)[0]);
    const [low, high] = await given('there are two priorities', () =>
      Promise.all([priority(scene, 1), priority(scene, 2)]),
    );
    const victim = await given('a pod has a node', () =>
      placed(scene, idlePod(scene, 'victim', { ...here, ...low, ...asking(limits, limits) }, { app: 'victim' })),
    );
    if (victim.latest.status?.qosClass !== 'Guaranteed')
      throw new Unmet(
        'the cluster makes a Guaranteed pod Burstable',
        'Turn injection off under platform in the config.',
      );

    const lessThanLimits = asking({ ...limits, cpu: '10m' }, limits);
    const preemptor = await place.create(
      idlePod(scene, 'preemptor', { ...here, ...high, ...lessThanLimits, ...awayFrom('victim') }),
    );

    await given('the preemptor is Burstable', () => eventually(preemptor, burstable));
    await given('the first pod is preempted', async () => {
      await eventually(victim, gone);
      expect((await history(victim)).some((version) => matches(version, preempted))).toBe(true);
    });
    await verify(judgement, () => never(victim, burstable), {
      signature: ({ value }) => matches(value as Pod, burstable) && matches(value as Pod, preempted),
    });
  },
);
