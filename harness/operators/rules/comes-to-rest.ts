import { Inconclusive } from '../../judge/outcomes.ts';
import type { Audit } from '../audit.ts';
import { inapplicable, type Rule } from '../rule.ts';
import { listed } from '../snapshots.ts';
import { describeWrite, labelOf, type Write } from '../write-log.ts';

const windowMs = 15_000;
/** A write in each stretch may be the end of its work, such as a workload's becoming ready, or a slow heartbeat. */
const mostChanges = 1;
/** Applying everything again every few seconds is common, and stores nothing. More than once a second is a loop. */
const mostIdleWrites = 15;

export const comesToRest: Rule = {
  id: 'comes-to-rest',
  rule: 'stops writing when nothing changes',
  judgement: 'it comes to rest',
  reports: [],
  seconds: 25,
  disrupts: false,
  async body(audit) {
    const { scene } = audit;
    if (audit.sample.singleton) await scene.given('the sample has a status', () => requireStatus(audit));
    await scene.given('the sample is there', () => audit.begin());
    await scene.given('nothing changes', async () => {
      // Writes in the first stretch alone were the end of its work.
      const text = (await whatGoesOn(audit)) && (await whatGoesOn(audit));
      if (text) audit.findings.push({ text, confirmed: true });
    });
  },
};

/** Nothing else shows that the operator has ever looked at an object that the run did not create. */
function requireStatus({ sample }: Audit): void {
  if (!sample.latest.status)
    throw inapplicable(`${sample.object.label} has no status, so the operator may not be serving it`);
}

async function whatGoesOn({ activity, operator }: Audit): Promise<string | undefined> {
  const interruption = await operator.watchFromNow();
  const writes = await activity.during(windowMs, 'writes that nothing asked for');
  const what = await interruption();
  if (what) throw new Inconclusive(`the operator ${what} with nothing changing, so its silence says nothing`);
  // Creations go by their kind, since each may have a new name.
  const groupOf = (write: Write): string => (write.operation === 'CREATE' ? write.kind : describeWrite(write));
  const restless = writes
    .filter((write, index) => writes.findIndex((one) => groupOf(one) === groupOf(write)) === index)
    .flatMap((first) => {
      const alike = writes.filter((write) => groupOf(write) === groupOf(first));
      const isRestless =
        alike.filter(({ idle }) => !idle).length > mostChanges ||
        alike.filter((one) => labelOf(one) === labelOf(first)).length > mostIdleWrites;
      return isRestless ? [`${describeWrite(first)} (${alike.length} times)`] : [];
    });
  return restless.length > 0
    ? `with nothing changing, the operator went on to ${listed(restless)} in ${windowMs / 1000} s`
    : undefined;
}
