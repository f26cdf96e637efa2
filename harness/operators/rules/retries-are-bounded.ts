import { idleMs } from '../activity.ts';
import type { Audit } from '../audit.ts';
import { describeChange, type Change } from '../changes.ts';
import { twice } from '../findings.ts';
import { inapplicable, makeTellingChange, type Rule } from '../rule.ts';
import { sweep } from '../sweep.ts';
import { describeWrite, type Write } from '../write-log.ts';

/** The usual delay doubles from 5 ms, and is over 5 s by then. */
const refusingMs = 12_000;
/** With fewer tries than this in the second half, the delay is long enough to harm nobody, whether it grows or not. */
const fewTries = 5;
/** With this many it is two a second, which no delay that grows is after so long. */
const manyTries = 12;
/** Less than this, from one part of the window to the next, is the cluster's own unevenness. */
const leastGrowth = 1.5;

export const retriesAreBounded: Rule = {
  id: 'retries-are-bounded',
  rule: 'retries a refused write with a growing delay, and recovers once it is let through',
  judgement: 'its retries are bounded',
  reports: [],
  seconds: 30,
  disrupts: true,
  async body(audit) {
    const { scene, sample } = audit;
    const change = sample.singleton
      ? await scene.given('a change reaches a child', () => makeTellingChange(audit))
      : undefined;
    if (sample.singleton && !change)
      throw inapplicable(
        'no change reached a child of the sample',
        'List one that does under "changes" in the config.',
      );
    await scene.given('its writes are refused for a while', () =>
      twice(audit.findings, () => whileRefused(audit, change)),
    );
  },
};

async function whileRefused(audit: Audit, change: Change | undefined): Promise<string | undefined> {
  const { activity } = audit;
  await (change ? audit.undo() : sweep(audit));
  const start = activity.writes.length;
  await activity.log.order({ refuseAfter: 0, spare: audit.description.sample.kind });
  await (change ? audit.change(change) : audit.createAfresh());
  const refused = (): Write[] => activity.writes.slice(start).filter((write) => write.refused);
  if (!(await activity.until('the first write', () => refused().length > 0)))
    throw inapplicable('the operator writes nothing but the sample itself');
  await activity.during(refusingMs, 'its retries');
  await activity.log.order();

  const writes = [...new Set(refused().map(describeWrite))];
  const cause = change ? ` after ${describeChange(change)}` : '';
  for (const what of writes) {
    const delayMs = unboundedDelay(
      refused()
        .filter((write) => describeWrite(write) === what)
        .map(({ at }) => at),
    );
    if (delayMs !== undefined)
      return `while "${what}" was refused${cause}, the operator tried it again every ${delayMs} ms, with no growing delay`;
  }
  const [first] = writes;
  const hasRecovered = (): boolean =>
    activity.changesFrom(start).some((write) => writes.includes(describeWrite(write)));
  return (await activity.until('it to recover', hasRecovered))
    ? undefined
    : `after "${first}" had been refused${cause}, the operator did not try it again within ${idleMs / 1000} s`;
}

/** The delay between the later of these tries, if it is short and has stopped growing. */
export function unboundedDelay(times: number[]): number | undefined {
  const gaps = times.slice(1).map((at, index) => ({ after: at - (times[0] ?? 0), ms: at - (times[index] ?? at) }));
  const between = (from: number, to: number): number[] =>
    gaps.filter(({ after }) => after > from * refusingMs && after <= to * refusingMs).map(({ ms }) => ms);
  const median = (some: number[]): number =>
    some.toSorted((one, other) => one - other)[Math.floor(some.length / 2)] ?? 0;
  // The first tries say little: each write of the sample's status sets one off, and a client's rate limit has a burst.
  const [earlier, late] = [between(1 / 4, 1 / 2), between(1 / 2, Infinity)];
  if (late.length < fewTries) return undefined;
  return late.length >= manyTries || median(late) < leastGrowth * median(earlier) ? median(late) : undefined;
}
