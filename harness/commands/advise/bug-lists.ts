import type { AdvisedBug, Group } from '../../bugs/advice.ts';
import { stopsOnTheWay, type Upgrade } from '../../bugs/upgrade.ts';
import { gravest } from './wording.ts';

export interface BugList {
  title: string;
  bugs: AdvisedBug[];
  /** The release from which a fix is looked for. None where the upgrade is the fix. */
  release?: string;
  /** Whether the reader is about to get these, and so needs all that is known of each. */
  isBrought: boolean;
  /** Says how many were left out. */
  rest?: string;
}

/** Enough to show what kind of bugs a list has, while several lists still fit on a few screens. */
const shortList = 10;

export function bugListsOf(upgrade: Upgrade, all: boolean): BugList[] {
  const { goal, target } = upgrade;
  const { from, to } = target;
  const listed = new Set(target.introduced.map(({ bug }) => bug));
  const passing = stopsOnTheWay(upgrade).map((stop): BugList => {
    const bugs = stop.introduced.filter(({ bug }) => !listed.has(bug));
    for (const { bug } of bugs) listed.add(bug);
    return { title: `Brought on the way by ${stop.to}, and gone in ${to}`, bugs, release: stop.to, isBrought: true };
  });
  const unsure = stopsOnTheWay(upgrade).map((stop): BugList => {
    const bugs = stop.mayBring.filter(({ bug }) => !listed.has(bug) && !target.mayBring.some((one) => one.bug === bug));
    for (const { bug } of bugs) listed.add(bug);
    const title = `May be brought on the way by ${stop.to}, and gone in ${to}`;
    return { title, bugs, release: stop.to, isBrought: false };
  });
  const list = (group: Group, title: string, release?: string): BugList => ({
    title,
    bugs: target[group].filter(({ bug }) => group !== 'mayFix' || !listed.has(bug)),
    release,
    isBrought: group === 'introduced',
  });
  const lists = [
    list('introduced', `Brought by ${to}`, to),
    ...passing,
    list('mayBring', `May be brought: ${to} has these, and no source says whether ${from} has`, to),
    ...unsure,
    list('fixed', `Fixed in ${to}`),
    list('remaining', `Left in ${to}`, to),
    ...(all ? [list('mayHave', `Found in later minors: no source says whether ${to} has these`, to)] : []),
    ...(all ? [list('mayFix', `Not in ${to}: no source says whether ${from} has these`)] : []),
  ];
  return lists
    .filter(({ bugs, isBrought }) => bugs.length > 0 && (goal !== undefined || all || isBrought))
    .map((one) => {
      const isWhole = all || one.isBrought || one.bugs.length <= shortList + 1;
      const rest = one.bugs.slice(shortList);
      const title = `${one.title} (${one.bugs.length})`;
      if (isWhole) return { ...one, title };
      return { ...one, title, bugs: one.bugs.slice(0, shortList), rest: `and ${rest.length} more${gravest(rest)}` };
    });
}

export function evidenceOf({ reproduced }: AdvisedBug): string {
  return reproduced ? 'reproduced' : 'only read';
}

export const evidenceLegend =
  '"reproduced": a check saw the bug on a real release. "only read": release notes or a report tell of it.';

export const moreLegend = '"relapse advise FROM TO --all" lists every bug, and "relapse explain BUG" describes one.';
