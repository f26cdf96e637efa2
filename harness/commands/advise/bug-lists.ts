import type { AdvisedBug, Group } from '../../bugs/advice.ts';
import { minorOf } from '../../bugs/minors.ts';
import { compareReleases } from '../../bugs/releases.ts';
import { stopsOnTheWay, type Stop, type Upgrade } from '../../bugs/upgrade.ts';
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
  const { goal, target, path } = upgrade;
  const { from, to } = target;
  const listed = new Set<string>();
  /** Each bug is listed once, where it first comes. */
  const list = (stop: Stop, group: Group, title: string): BugList => {
    const bugs = stop[group].filter(({ bug }) => !listed.has(bug));
    for (const { bug } of bugs) listed.add(bug);
    const release = group === 'fixed' || group === 'mayFix' ? undefined : stop.to;
    return { title: `${title} (${bugs.length})`, bugs, release, isBrought: group === 'introduced' };
  };
  const passing = stopsOnTheWay(upgrade);
  const arriving = [
    list(target, 'introduced', `Brought by ${to}`),
    list(target, 'mayBring', `May be brought: ${to} has these, and no source says whether ${from} has`),
    ...passing.map((stop) => list(stop, 'introduced', `Brought on the way by ${stop.to}, and gone in ${to}`)),
    ...passing.map((stop) => list(stop, 'mayBring', `May be brought on the way by ${stop.to}, and gone in ${to}`)),
  ];
  const onward = (goal ? [] : path).map((stop) => ({
    ...list(stop, 'introduced', `Brought further on, first by ${stop.to}`),
    isBrought: false,
  }));
  const usual = [list(target, 'fixed', `Fixed in ${to}`), list(target, 'remaining', `Left in ${to}`)];
  const unsure = [
    list(target, 'mayHave', `Found in later minors: no source says whether ${to} has these`),
    list(target, 'mayFix', `Not in ${to}: no source says whether ${from} has these`),
  ];
  return [...arriving, ...onward, ...(goal || all ? usual : []), ...(all ? unsure : [])]
    .filter(({ bugs }) => bugs.length > 0)
    .map((one) => (all || one.isBrought ? one : shortened(one)));
}

function shortened(list: BugList): BugList {
  const rest = list.bugs.slice(shortList);
  if (rest.length <= 1) return list;
  return { ...list, bugs: list.bugs.slice(0, shortList), rest: `and ${rest.length} more${gravest(rest)}` };
}

/** An old bug comes back where a fix was picked onto the start's minor, and not onto this release. */
export function lostFixOf({ fixedIn, revertedIn }: AdvisedBug, from: string, release: string): string | undefined {
  const pick = fixedIn.find((fix) => minorOf(fix.release) === minorOf(from) && compareReleases(fix.release, from) <= 0);
  if (!pick || revertedIn) return undefined;
  return `${minorOf(from)} got the fix in ${pick.release}, and no source says that ${release} has it`;
}

export function evidenceOf({ reproduced }: AdvisedBug): string {
  return reproduced ? 'reproduced' : 'only read';
}

export const evidenceLegend =
  '"reproduced": a check saw the bug on a real release. "only read": release notes or a report tell of it.';

export const moreLegend = '"relapse advise FROM TO --all" lists every bug, and "relapse explain BUG" describes one.';
