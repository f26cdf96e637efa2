import { seconds } from '../base/durations.ts';
import { Site } from '../base/site.ts';
import type { Freshness, Extent } from '../observe/freshness.ts';
import { matches } from '../observe/states.ts';
import { RecordedSubject, Subject } from '../observe/subject.ts';
import { timeouts } from '../observe/timeouts.ts';
import { nextSteps, type NextStep } from './next-steps.ts';
import { Inconclusive } from './outcomes.ts';

/** A look at the record, with the means to tell afterwards whether it showed the cluster as it was. */
export interface Read {
  subject: Subject<unknown>;
  extent: Extent;
  site: Site;
  /** The newest sample, and the length of the recorder's own entries, at that moment. */
  value: unknown;
  entriesBefore: number;
  /** The state that the present value was tested for, if that is all that was taken from it. */
  tested?: unknown;
  /** A wait made it, and will make it again on any change. */
  repeated?: boolean;
  confirm(): Promise<Freshness>;
  confirmed?: Promise<Freshness>;
}

export function readOf<T>(subject: Subject<T>, extent: Extent, site: Site = new Site()): Read {
  return {
    subject: subject as Subject<unknown>,
    extent,
    site,
    value: subject.samples().at(-1),
    entriesBefore: subject.recorder.entries.length,
    confirm: subject.freshness(extent),
  };
}

/** Throws unless each read was of a current and gapless record. Resolves to those that a change was about to reach. */
export async function requireCurrent(all: Read[]): Promise<Read[]> {
  const histories = all.filter(
    ({ subject, extent, confirmed }) => extent === 'past' && !confirmed && subject instanceof RecordedSubject,
  );
  await Promise.all([...new Set(histories.map(({ subject }) => subject))].map((subject) => subject.catchUp()));
  const outrun: Read[] = [];
  for (const read of all) {
    const { doubt, overtaken } = await (read.confirmed ??= read.confirm());
    const nextStep = read.subject instanceof RecordedSubject ? nextSteps.gap : nextSteps.likelyMistake;
    if (doubt) throw unreliable(read.subject, doubt, read.site, nextStep);
    if (overtaken) outrun.push(read);
  }
  return outrun;
}

/** For a read that a change was about to reach, and that cannot be made again. */
export async function refuseOutdated(read: Read): Promise<void> {
  const { subject, extent, site, value, entriesBefore, tested, repeated, confirmed } = read;
  const { missed = [], listedAt = 0, lagMs = 0 } = (await confirmed)?.overtaken ?? {};
  // The list that was to vouch for the read may already show what the check did next.
  const actedSince = subject.recorder.entries
    .slice(entriesBefore)
    .some(({ type, lane, at }) => type === 'action' && lane !== 'control' && at <= listedAt);
  if (missed.length === 0 || repeated || actedSince) return;
  const isOutdated =
    tested === undefined
      ? extent !== 'future' && lagMs > timeouts.oldReading
      : matches(value, tested) !== matches(missed.at(-1), tested);
  if (isOutdated) throw unreliable(subject, 'was behind the cluster, where it had already changed', site);
}

export function refuseGaps<T>(subject: Subject<T>, since: number, site: Site): void {
  const gap = subject.gaps().find(({ to }) => to >= since);
  if (gap) throw unreliable(subject, `has a gap of ${seconds(gap.to - gap.from)}`, site);
}

function unreliable({ label }: { label: string }, why: string, site: Site, nextStep: NextStep = nextSteps.gap): Error {
  return new Inconclusive(`the record of ${label} ${why} (${site.toString()})`, nextStep);
}
