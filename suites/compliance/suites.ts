import {
  admissionPolicy,
  atLeast,
  CronJob,
  empty,
  eventually,
  expect,
  gone,
  jobFrom,
  matches,
  phase,
  settles,
  timeouts,
  type CheckMetadata,
  type Control,
  type Place,
  Pod,
  type Scene,
  type Watched,
} from 'kube-relapse';
import { lineageOf, type Lineage } from '../cronjobs.ts';
import { referenceBug } from '../operators.ts';
import { bugzilla } from '../reports.ts';
import { complianceOperator, ComplianceSuite } from './operator.ts';
import { adoptResultVolume, scanMs } from './result-volume.ts';

export const withAnOperator = {
  reports: [bugzilla(1862453)],
  subject: 'operator',
  fixtures: ['compliance/suite.yaml'],
} satisfies Partial<CheckMetadata>;

const [cronJobGoes, jobsGo, podsGo] = ['the CronJob goes', 'its Jobs go', 'their pods go'];

/** The report's two stages. */
const leavesJobsAndPods = referenceBug('leaves-jobs-and-pods', {
  name: 'the operator leaves Jobs and pods',
  breaks: [jobsGo, podsGo],
  shows: /name: '.*-rerunner-/,
});
const leavesJobs = referenceBug('leaves-jobs', {
  name: 'the operator leaves Jobs',
  breaks: jobsGo,
  shows: /name: '.*-rerunner-/,
});

const cronJobComesBack = referenceBug('brings-cronjob-back', {
  name: 'the operator brings the CronJob back',
  breaks: cronJobGoes,
  shows: /should be still gone/,
});

const cronJobStays = admissionPolicy('compliance/faults/cronjobs-undeletable.yaml', {
  name: 'the CronJob cannot be deleted',
  breaks: cronJobGoes,
  shows: /name: '.*-rerunner'/,
});

export const somethingIsLeft = [leavesJobsAndPods, leavesJobs, cronJobStays, cronJobComesBack];

interface Suite extends Lineage {
  suite: Watched<ComplianceSuite>;
}

/** A Job that came due as the suite is deleted would start its pod after the operator had deleted the others. */
function halfAYearAway(): string {
  return `0 0 1 ${((new Date().getMonth() + 6) % 12) + 1} *`;
}

/** The report's suite, with its rerunner. Unless `scan` is set, it is not due, and a real operator scans no node. */
export async function createSuite(
  scene: Scene,
  place: Place,
  { scan = false }: { scan?: boolean } = {},
): Promise<Suite> {
  const suite = await newSuite(scene, place, scan);
  const cronJob = place.watch(CronJob, `${suite.name}-rerunner`);
  if (scan && scene.use(complianceOperator)) await adoptResultVolume(place, `${suite.name}-scan`, cronJob);
  await eventually(cronJob, {}, { within: scan ? scanMs : 0 });
  await place.adopt(cronJob);
  return { suite, ...lineageOf(place, cronJob) };
}

async function newSuite(
  { manifest, uniqueName, use, shortcut }: Scene,
  place: Place,
  scan: boolean,
): Promise<Watched<ComplianceSuite>> {
  // Well within the 42 characters that the operator keeps for the CronJob's name.
  const name = uniqueName('example');
  const suite = manifest(ComplianceSuite, 'example-compliancesuite1', { metadata: { name } });
  if (!scan) {
    shortcut("The suite's schedule is moved, so that it does not come due during the check.");
    suite.spec.schedule = halfAYearAway();
  }
  const harmless = !scan && use(complianceOperator) !== undefined;
  if (harmless) shortcut('The suite selects no node, so nothing is scanned.');
  const nodeSelector = harmless ? { nodeSelector: { 'kube-relapse.io/no-such-node': 'true' } } : {};
  suite.spec.scans = suite.spec.scans.map((one) => ({ ...one, name: `${name}-scan`, ...nodeSelector }));
  const created = await place.create(suite);
  // The operator's sign of life.
  await eventually(created, { metadata: { finalizers: expect.any(Array) } });
  return created;
}

/** A Job of the rerunner's that is still at work. */
export async function startEndlessJob(place: Place, { cronJob, pods }: Lineage): Promise<Watched<Pod>> {
  const job = jobFrom(cronJob.latest, 'active');
  const spec = job.spec?.template.spec;
  if (!job.spec || !spec) throw new Error(`${cronJob.label} has no pod template`);
  // A Job left behind would replace its deleted pod, and whether its pods "go" would hang on a race.
  job.spec.backoffLimit = 0;
  spec.terminationGracePeriodSeconds = 1;
  spec.containers = spec.containers.map((one) => ({ ...one, image: 'busybox', command: ['sleep', '600'], args: [] }));
  await place.send(job);
  const isOurs = { metadata: { labels: { 'job-name': job.metadata.name } }, ...phase('Running') };
  const running = (await eventually(pods, atLeast<Pod>(1, isOurs))).find((pod) => matches(pod, isOurs));
  return place.watch(Pod, running?.metadata.name ?? '');
}

/** The three judgements share one window. `alsoAtWork` is a control for whoever else has a part in the pods' going. */
export async function verifyAllGone(
  scene: Scene,
  place: Place,
  { cronJob, jobs, pods }: Lineage,
  alsoAtWork?: Control,
): Promise<void> {
  const { verify, controls } = scene;
  const control: Control = () => Promise.all([newSuite(scene, place, false), controls.garbageCollector()]);
  const within = alsoAtWork ? timeouts.kubelet : timeouts.operator;
  await Promise.all([
    verify(cronJobGoes, () => settles(cronJob, gone, { within, control })),
    verify(jobsGo, () => settles(jobs, empty, { within, control })),
    verify(podsGo, () => settles(pods, empty, { within, control: () => Promise.all([control(), alsoAtWork?.()]) })),
  ]);
}
