import type { AdvisedBug } from '../../bugs/advice.ts';
import type { Upgrade } from '../../bugs/upgrade.ts';
import { fixText } from '../../report/explanations.ts';
import { bullets, link, section, table, text } from '../../report/markdown-text.ts';
import { paragraphs } from '../../report/terminal-text.ts';
import type { UpgradeDecision } from './gate.ts';
import { bugListsOf, evidenceLegend, evidenceOf, lostFixOf, moreLegend, type BugList } from './bug-lists.ts';
import { caveatsOf, coverageInBrief } from './caveats.ts';
import { adviceInBrief, decisionInBrief } from './opening.ts';
import { pathTable } from './path-table.ts';
import { journeyOf, present } from './wording.ts';

/** For a ticket, whose readers have no terminal at hand: every bug has its links, and says who is hit. */
export function upgradeMarkdown(upgrade: Upgrade, decision: UpgradeDecision | undefined, all: boolean): string {
  const { title, rows, legend } = pathTable(upgrade);
  const [header = [], ...stops] = rows.map((cells) => cells.map(text));
  const lists = bugListsOf(upgrade, all);
  return paragraphs(
    [`## ${text(`Upgrade ${journeyOf(upgrade)}`)}`],
    bullets([...(decision ? decisionInBrief(decision, upgrade) : []), ...adviceInBrief(upgrade)]),
    section(text(title), table(header, stops)),
    legend.map(text),
    section('What this rests on', bullets([coverageInBrief(upgrade), ...caveatsOf(upgrade)])),
    ...lists.flatMap((list) => [
      section(text(list.title), listTable(list, upgrade.target.from)),
      list.rest ? [text(list.rest)] : [],
    ]),
    [evidenceLegend, moreLegend].map(text),
  );
}

function listTable({ bugs, release, isBrought }: BugList, from: string): string[] {
  const fixOf = (bug: AdvisedBug): string => {
    const where = release ? fixText({ ...bug, id: bug.bug }, release) : bug.nearestFix?.release;
    const lost = isBrought && release && lostFixOf(bug, from, release);
    return present(where && text(lost ? `${where}; ${lost}` : where), bug.fix && `(${link(bug.fix)})`).join(' ');
  };
  return table(
    ['Bug', 'Impact', 'What happens', 'Who is hit', 'Fixed in', ...(isBrought ? ['Workaround'] : [])],
    bugs.map((bug) => [
      `${link(bug.report)}, ${evidenceOf(bug)}`,
      bug.impact,
      text(bug.note ? `${bug.symptom}. ${bug.note}` : bug.symptom),
      text(bug.hits),
      fixOf(bug),
      ...(isBrought ? [text(bug.workaround ?? 'None is known.')] : []),
    ]),
  );
}
