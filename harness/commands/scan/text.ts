import { impacts, type Bug } from '../../bugs/bugs.ts';
import { inline, paragraphs, titled } from '../../report/terminal-text.ts';
import { counted } from '../../report/wording.ts';
import type { Impact } from '../../results/policy.ts';
import type { Scan } from './result.ts';
import {
  countsOf,
  gapsOf,
  headlineOf,
  outcomeWords,
  sectionsOf,
  subjectOf,
  type Case,
  type Section,
} from './wording.ts';

/** What is only exposed must not push what is hit, or brought, off the screen. */
const shown = { objects: 5, exposedBugs: 8, gaps: 6, bugsOfAGap: 4 };

function upTo(limit: number, names: string[]): string {
  return names.slice(0, limit).join(', ') + (names.length > limit ? ` and ${names.length - limit} more` : '');
}

export function scanText(scan: Scan, records: Bug[], { failOn, out }: { failOn?: Impact; out?: string } = {}): string {
  const { reasons, remedy } = gapsOf(scan);
  const gaps = reasons
    .slice(0, shown.gaps)
    .flatMap(({ reason, bugs }) => titled(inline(reason), [inline(`That bears on ${upTo(shown.bugsOfAGap, bugs)}.`)]));
  const counts = countsOf(scan).map(({ lead, bugs }) => {
    const parts = Object.entries(outcomeWords).flatMap(([outcome, words]) => {
      const { length } = bugs.filter((bug) => bug.outcome === outcome);
      return length > 0 ? `${length} ${words}` : [];
    });
    return `${lead}: ${parts.join(', ')}.`;
  });
  const all = out ? `${out}/scan.html lists everything` : '--json or --out FOLDER lists everything';
  return paragraphs(
    [headlineOf(scan, failOn).join(' '), subjectOf(scan), ...scan.notes].map(inline),
    ...sectionsOf(scan, records).map(sectionText),
    titled('Not seen', [...gaps, ...more(reasons.length - shown.gaps, 'more reason'), ...(remedy ? [remedy] : [])]),
    [...counts, `${all}, and "relapse explain BUG" gives a bug's workaround and links.`].map(inline),
  );
}

function more(count: number, noun: string): string[] {
  return count > 0 ? [`and ${counted(count, noun)}`] : [];
}

function sectionText({ name, title, cases }: Section): string[] {
  const limit = name === 'exposed' ? shown.exposedBugs : Infinity;
  const lines = cases.slice(0, limit).flatMap((one) => caseText(one, name !== 'exposed'));
  return titled(title, [...lines, ...more(cases.length - limit, 'more bug')]);
}

function caseText({ bug, objects, releases }: Case, withWorkaround: boolean): string[] {
  const lines = [
    ...[...objects].map(([shows, names]) => `${upTo(shown.objects, names)}: ${shows}.`),
    releases,
    ...(withWorkaround && bug.workaround ? [`Workaround: ${bug.workaround}`] : []),
  ];
  return titled(inline(`${bug.symptom} (${bug.id}, ${impacts[bug.impact]})`), lines.map(inline));
}
