// Writes docs/catalogue.md from the bugs' records. Its test keeps the page current; `npm run docs:checks` updates it.
import { isReproduced } from '../harness/bugs/advice.ts';
import { byImpact, goesBy, impacts, isOfPlatform, type Bug } from '../harness/bugs/bugs.ts';
import { releasesWhere } from '../harness/bugs/measurements.ts';
import type { BugRecords } from '../harness/catalogue/bug-records.ts';
import type { LoadedCheck } from '../harness/check/check.ts';
import { milestoneText } from '../harness/report/explanations.ts';
import { anchorOf } from './checks-page.ts';
import { table } from './markdown-table.ts';

const introduction = `# The bugs

<!-- Generated from the catalogue by \`npm run docs:checks\`. Do not edit. -->

Every [record](bugs.md#records), worst first, with its [checks](checks.md). An issue, its fix and its duplicates count once. The impacts are
model-labelled. \`npx relapse explain NUMBER\` says more of each, with its workaround.

A bug is proven **by release** where it was seen on one real release and seen absent on another. Where every release at
hand has it, **a twin** stands in for the fix. An operator's bug, and one that no release at hand has, is re-created
**by a fault**. A release with a name after a \`+\` is [a build](proof.md#builds). [Proof](proof.md) explains
these. A bug that has no check was **only read**, in release notes or a report.`;

const levels = ['By release', 'With a twin', 'By a fault', 'Only read'] as const;

export function cataloguePage(checks: LoadedCheck[], { bugs, measurements }: BugRecords): string {
  const citing = ({ id }: Bug): LoadedCheck[] =>
    checks.filter(({ bugs: cited }) => cited?.some((bug) => bug.id === id));
  const levelOf = (bug: Bug): (typeof levels)[number] => {
    const shown = checks.flatMap(({ knownBugs = [] }) => knownBugs).filter((known) => known.bug === bug.id);
    if (shown.length === 0 || (isOfPlatform(bug) && !isReproduced(bug, measurements)))
      return citing(bug).length > 0 ? 'By a fault' : 'Only read';
    return shown.some(({ twin }) => !twin) ? 'By release' : 'With a twin';
  };
  const counts = (some: Bug[]): string[] =>
    [...levels.map((level) => some.filter((bug) => levelOf(bug) === level).length), some.length].map(String);
  const groups = Object.entries(impacts).map(([impact, words]) => ({
    impact,
    words,
    members: bugs.filter((bug) => bug.impact === impact).toSorted(byImpact),
  }));
  const overview = table(
    ['Impact', ...levels, 'All'],
    [
      ...groups.map(({ impact, words, members }) => [
        members.length > 0 ? `[${words}](#${impact})` : words,
        ...counts(members),
      ]),
      ['All', ...counts(bugs)],
    ],
  );
  const row = (bug: Bug): string[] => {
    const seenOn = releasesWhere(measurements, bug.id, 'present');
    const everywhere = Object.keys(measurements).filter((release) => goesBy(bug, release));
    return [
      `[${bug.id}](${bug.report})`,
      bug.symptom,
      seenOn.length > 0 && seenOn.length === everywhere.length ? 'all' : seenOn.join(', '),
      bug.fixedIn.map(milestoneText).join(', '),
      citing(bug)
        .map((check) => `[${check.id}](checks.md#${anchorOf(check)})`)
        .join('<br>'),
    ];
  };
  const sections = groups
    .filter(({ members }) => members.length > 0)
    .flatMap(({ impact, members }) => [
      `## ${impact}`,
      table(['Report', 'Symptom', 'Seen on', 'Fixed in', 'Checks'], members.map(row)),
    ]);
  return `${[introduction, overview, ...sections].join('\n\n')}\n`;
}
