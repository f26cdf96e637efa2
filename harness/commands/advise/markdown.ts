import type { AdvisedBug } from '../../bugs/advice.ts';
import type { Upgrade } from '../../bugs/upgrade.ts';
import { fixText } from '../../report/explanations.ts';
import { bullets, link, section, table, text } from '../../report/markdown-text.ts';
import { paragraphs } from '../../report/terminal-text.ts';
import type { UpgradeDecision } from './gate.ts';
import * as wording from './wording.ts';

/** For a ticket, whose readers have no terminal at hand: every bug has its links, and says who is hit. */
export function upgradeMarkdown(upgrade: Upgrade, decision: UpgradeDecision | undefined, all: boolean): string {
  const { title, rows, legend } = wording.pathTable(upgrade);
  const [header = [], ...stops] = rows.map((cells) => cells.map(text));
  const lists = wording.bugListsOf(upgrade, all);
  return paragraphs(
    [`## ${text(`Upgrade ${wording.journeyOf(upgrade)}`)}`],
    bullets([...(decision ? wording.decisionInBrief(decision, upgrade) : []), ...wording.adviceInBrief(upgrade)]),
    section(text(title), table(header, stops)),
    legend.map(text),
    section('What this rests on', bullets([wording.coverageInBrief(upgrade), ...wording.caveatsOf(upgrade)])),
    ...lists.flatMap((list) => [section(text(list.title), listTable(list)), list.rest ? [text(list.rest)] : []]),
    [wording.evidenceLegend, wording.moreLegend].map(text),
  );
}

function listTable({ bugs, release, isBrought }: wording.BugList): string[] {
  const fixOf = (bug: AdvisedBug): string => {
    const where = release ? fixText({ ...bug, id: bug.bug }, release) : bug.nearestFix?.release;
    return [where && text(where), bug.fix && `(${link(bug.fix)})`].filter(Boolean).join(' ');
  };
  return table(
    ['Bug', 'Impact', 'What happens', 'Who is hit', 'Fixed in', ...(isBrought ? ['Workaround'] : [])],
    bugs.map((bug) => [
      `${link(bug.report)}, ${wording.evidenceOf(bug)}`,
      bug.impact,
      text(bug.note ? `${bug.symptom}. ${bug.note}` : bug.symptom),
      text(bug.hits),
      fixOf(bug),
      ...(isBrought ? [text(bug.workaround ?? 'None is known.')] : []),
    ]),
  );
}
