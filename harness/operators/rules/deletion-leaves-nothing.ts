import { jobFrom } from '../../check/cron-jobs.ts';
import { aside } from '../../judge/step-context.ts';
import { CronJob } from '../../kube/kinds.ts';
import type { Audit } from '../audit.ts';
import { judge, twice } from '../findings.ts';
import { inapplicable, type Rule } from '../rule.ts';
import { listed } from '../snapshots.ts';
import { labelOf } from '../write-log.ts';

export const deletionLeavesNothing: Rule = {
  id: 'deletion-leaves-nothing',
  rule: 'lets a deleted sample go, and leaves nothing that it made for it',
  reports: ['https://bugzilla.redhat.com/show_bug.cgi?id=1862453'],
  seconds: 30,
  disrupts: false,
  async body(audit) {
    audit.requireOwnSample('is never deleted');
    const findings = await audit.scene.given('the sample is made and deleted', () =>
      twice(() => whatADeletionLeaves(audit)),
    );
    await judge(audit.scene, 'a deletion leaves nothing', findings);
  },
};

async function whatADeletionLeaves(audit: Audit): Promise<string | undefined> {
  const { sample, activity } = audit;
  await audit.begin();
  const children = await audit.livingChildren();
  if (children.length === 0 && !sample.latest.metadata.finalizers?.length)
    throw inapplicable('the operator makes nothing for the sample, and gives it no finalizer');
  await Promise.all(children.filter(({ kind }) => kind === CronJob.kind).map((one) => giveAJob(audit, one as CronJob)));

  const untilCollected = await audit.delete();
  if (!(await activity.until('the sample to go', () => !sample.exists)))
    return `the deleted sample is held by the finalizer ${sample.latest.metadata.finalizers?.join(', ')}`;
  await untilCollected();
  let left: string[] = [];
  const isClean = async (): Promise<boolean> => (left = (await audit.livingChildren()).map(labelOf)).length === 0;
  // Only once the operator is quiet, as it may make a child again that the collector has just removed.
  await activity.rest();
  await activity.until('its children to go', isClean);
  return left.length > 0 ? `after the sample was deleted, these stayed: ${listed(left)}` : undefined;
}

/** Jobs are what gets left behind, and the schedule may be hours away. A suspended one does none of the work. */
async function giveAJob({ scene }: Audit, cronJob: CronJob): Promise<void> {
  scene.shortcut("Each CronJob of the operator's is given a suspended Job, as if its schedule had come.");
  const job = jobFrom(cronJob, 'held');
  job.metadata.namespace = cronJob.metadata.namespace;
  await aside(() => scene.cluster.client.create({ ...job, spec: { ...job.spec, suspend: true } }));
}
