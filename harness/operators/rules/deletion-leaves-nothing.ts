import { jobFrom } from '../../check/cron-jobs.ts';
import { Inconclusive } from '../../judge/outcomes.ts';
import { aside } from '../../judge/step-context.ts';
import { CronJob } from '../../kube/kinds.ts';
import type { Audit } from '../audit.ts';
import { twice } from '../findings.ts';
import { inapplicable, type Rule } from '../rule.ts';
import { listed } from '../snapshots.ts';
import { labelOf } from '../write-log.ts';

export const deletionLeavesNothing: Rule = {
  id: 'deletion-leaves-nothing',
  rule: 'lets a deleted sample go, and leaves nothing that it made for it',
  judgement: 'a deletion leaves nothing',
  reports: ['https://bugzilla.redhat.com/show_bug.cgi?id=1862453'],
  seconds: 30,
  disrupts: false,
  async body(audit) {
    audit.requireOwnSample('is never deleted');
    audit.requireNothingLeft();
    await audit.scene.given('the sample is made and deleted', () =>
      twice(audit.findings, () => whatADeletionLeaves(audit)),
    );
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
  const strangers =
    left.length > 0
      ? []
      : (await audit.strangers.current()).filter(({ kind }) => !audit.description.keeps.includes(kind));
  if (strangers.length > 0) {
    throw new Inconclusive(
      `the operator also made ${listed(strangers.map(labelOf))}, which stayed, and may be for the sample or for somebody else`,
      {
        remedy: 'Run it on a cluster where the operator serves nobody else, such as kind with "install" in the config.',
      },
    );
  }
  return left.length > 0 ? `after the sample was deleted, these stayed: ${listed(left)}` : undefined;
}

/** Jobs are what gets left behind, and the schedule may be hours away. A suspended one does none of the work. */
async function giveAJob({ scene }: Audit, cronJob: CronJob): Promise<void> {
  scene.shortcut("Each CronJob of the operator's is given a suspended Job, as if its schedule had come.");
  const job = jobFrom(cronJob, 'held');
  job.metadata.namespace = cronJob.metadata.namespace;
  await aside(() => scene.cluster.client.create({ ...job, spec: { ...job.spec, suspend: true } }));
}
