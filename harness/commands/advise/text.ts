import type { AdvisedBug } from '../../bugs/advice.ts';
import type { Upgrade } from '../../bugs/upgrade.ts';
import { labelled } from '../../report/bug-text.ts';
import { fixText, milestoneText } from '../../report/explanations.ts';
import { columns, indented, inline, paragraphs, titled } from '../../report/terminal-text.ts';
import type { UpgradeDecision } from './gate.ts';
import { bugListsOf, evidenceLegend, evidenceOf, lostFixOf, moreLegend, type BugList } from './bug-lists.ts';
import { caveatsOf, coverageInBrief } from './caveats.ts';
import { adviceInBrief, decisionInBrief } from './opening.ts';
import { pathTable } from './path-table.ts';

export function upgradeText(upgrade: Upgrade, decision: UpgradeDecision | undefined, all: boolean): string {
  const { title, rows, legend } = pathTable(upgrade);
  const lists = bugListsOf(upgrade, all);
  return paragraphs(
    [...(decision ? decisionInBrief(decision, upgrade) : []), ...adviceInBrief(upgrade)].map(inline),
    titled(title, rows.length > 0 ? [...columns(rows), ...legend] : []),
    [coverageInBrief(upgrade), ...caveatsOf(upgrade)],
    ...lists.map((list) => listText(list, upgrade.target.from)),
    [...(lists.length > 0 ? [evidenceLegend] : []), moreLegend],
  );
}

function listText({ title, bugs, release, isBrought, rest }: BugList, from: string): string[] {
  if (isBrought && release)
    return titled(
      title,
      bugs.flatMap((bug) => inFull(bug, from, release)),
    );
  const rows = bugs.map((bug) => {
    const fix = bug.nearestFix ? `fixed in ${milestoneText(bug.nearestFix)}` : 'no known fix';
    return [bug.bug, bug.impact, evidenceOf(bug), `${bug.symptom}${release ? ` (${fix})` : ''}`].map(inline);
  });
  return [...titled(title, columns(rows)), ...indented(rest ? [rest] : [])];
}

function inFull(bug: AdvisedBug, from: string, release: string): string[] {
  return titled(
    inline(`${bug.symptom} (${bug.bug}, ${bug.impact}, ${evidenceOf(bug)})`),
    labelled({
      Hits: bug.hits,
      'Comes back': lostFixOf(bug, from, release),
      'Fixed in': fixText({ ...bug, id: bug.bug }, release),
      Note: bug.note,
      Workaround: bug.workaround,
    }),
  );
}
