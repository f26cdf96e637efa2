import { seconds } from '../base/durations.ts';
import { Site } from '../base/site.ts';
import type { Currency, Extent } from '../observe/reads.ts';
import { RecordedSubject, Subject } from '../observe/subject.ts';
import { Slip } from './outcomes.ts';

/** A look at the record, with the means to tell afterwards whether it showed the cluster as it was. */
export interface Read {
  subject: Subject<unknown>;
  extent: Extent;
  site: Site;
  confirm(): Promise<Currency>;
  confirmed?: Promise<Currency>;
}

export function readOf<T>(subject: Subject<T>, extent: Extent, site: Site = new Site()): Read {
  return { subject: subject as Subject<unknown>, extent, site, confirm: subject.currency(extent) };
}

/** Throws unless each read was of a current and gapless record. Resolves to those that a change was about to reach. */
export async function requireCurrent(all: Read[]): Promise<Read[]> {
  const histories = all.filter(
    ({ subject, extent, confirmed }) => extent === 'past' && !confirmed && subject instanceof RecordedSubject,
  );
  await Promise.all([...new Set(histories.map(({ subject }) => subject))].map((subject) => subject.catchUp()));
  const trailing: Read[] = [];
  for (const read of all) {
    const { doubt, trailed } = await (read.confirmed ??= read.confirm());
    if (doubt) throw new Slip(read.site, `the record of ${read.subject.label} ${doubt}`);
    if (trailed) trailing.push(read);
  }
  return trailing;
}

export function refuseGaps<T>(subject: Subject<T>, since: number, site: Site): void {
  const gap = subject.gaps().find(({ to }) => to >= since);
  if (gap) throw new Slip(site, `the record of ${subject.label} has a gap of ${seconds(gap.to - gap.from)}`);
}
