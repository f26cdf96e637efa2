import type { Audit } from '../audit.ts';
import { judge, twice } from '../findings.ts';
import { inapplicable, type Rule } from '../rule.ts';
import { listed } from '../snapshots.ts';
import { describeWrite } from '../write-log.ts';

const windowMs = 15_000;
/** A late write or two may be the end of its work, such as a workload's becoming ready. */
const mostChanges = 2;
/** Applying everything again every few seconds is common, and stores nothing. More than once a second is a loop. */
const mostIdleWrites = 15;

export const comesToRest: Rule = {
  id: 'comes-to-rest',
  rule: 'stops writing when nothing changes',
  reports: [],
  seconds: 25,
  disrupts: false,
  async body(audit) {
    const { scene } = audit;
    if (audit.sample.singleton) await scene.given('the sample has a status', () => requireStatus(audit));
    await scene.given('the sample is there', () => audit.begin());
    const findings = await scene.given('nothing changes', () => twice(() => whatGoesOn(audit)));
    // Writes in the first stretch alone were the end of its work.
    await judge(
      scene,
      'it comes to rest',
      findings.filter(({ confirmed }) => confirmed),
    );
  },
};

/** Nothing else shows that the operator has ever looked at an object that the run did not create. */
function requireStatus({ sample }: Audit): void {
  if (!sample.latest.status)
    throw inapplicable(`${sample.object.label} has no status, so the operator may not be serving it`);
}

async function whatGoesOn({ activity }: Audit): Promise<string | undefined> {
  const writes = await activity.during(windowMs, 'writes that nothing asked for');
  const restless = [...new Set(writes.map(describeWrite))].flatMap((what) => {
    const alike = writes.filter((write) => describeWrite(write) === what);
    // Creating what is already there changes nothing either.
    const changes = alike.filter(
      ({ idle, operation, metadata }) => !idle && (operation !== 'CREATE' || metadata.generateName),
    );
    return changes.length > mostChanges || alike.length > mostIdleWrites ? [`${what} (${alike.length} times)`] : [];
  });
  return restless.length > 0
    ? `with nothing changing, the operator went on to ${listed(restless)} in ${windowMs / 1000} s`
    : undefined;
}
