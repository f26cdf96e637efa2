// What advise says, whatever the format.
import semver from 'semver';
import type { AdvisedBug, Group } from '../../bugs/advice.ts';
import { patchesOf } from '../../bugs/best-patch.ts';
import { beyondTheData } from '../../bugs/known-releases.ts';
import { endedBefore, minorOf, minors } from '../../bugs/minors.ts';
import type { NamedRelease } from '../../bugs/named-release.ts';
import { carrierOf } from '../../bugs/openshift.ts';
import { stopsOnTheWay, type Stop, type Upgrade } from '../../bugs/upgrade.ts';
import { effectOf } from '../../report/explanations.ts';
import { counted } from '../../report/wording.ts';
import { reaches } from '../../results/policy.ts';
import type { UpgradeDecision } from './gate.ts';

const present = (...lines: (string | false | undefined)[]): string[] => lines.flatMap((line) => line || []);

const isOpenShift = ({ start, goal }: Upgrade): boolean => (goal ?? start).maker === 'openshift';

/** As the reader knows it. */
function nameOf(release: string, upgrade: Upgrade): string {
  const typed = [upgrade.start, upgrade.goal].find((one) => one?.release === release && one.precision !== 'minor');
  if (typed?.maker === 'openshift') return `OpenShift ${typed.name} (Kubernetes ${release})`;
  const carrier = isOpenShift(upgrade) && (carrierOf(release) ?? minors[minorOf(release)]?.openshift.join(' or '));
  return carrier ? `OpenShift ${carrier} (Kubernetes ${release})` : release;
}

export function journeyOf(upgrade: Upgrade): string {
  const { goal, target } = upgrade;
  // Two releases of OpenShift may carry one of Kubernetes.
  const isTyped = goal?.maker === 'openshift' && goal.precision !== 'minor';
  const to = isTyped ? `OpenShift ${goal.name} (Kubernetes ${target.to})` : nameOf(target.to, upgrade);
  return `from ${nameOf(target.from, upgrade)} to ${to}`;
}

const isGrave = ({ impact }: AdvisedBug): boolean => reaches({ record: { impact } }, 'outage');

/** " (1 loses data, 2 cause outages)" */
function gravest(bugs: AdvisedBug[]): string {
  const effects = [...new Set(bugs.filter(isGrave).map(({ impact }) => impact))].map((impact) => {
    const count = bugs.filter((bug) => bug.impact === impact).length;
    return `${count} ${effectOf(impact, count)}`;
  });
  return effects.length > 0 ? ` (${effects.join(', ')})` : '';
}

function changesInBrief({ fixed, introduced, mayBring, remaining, knowledge }: Stop, isGuess: boolean): string {
  const isKnown = knowledge !== 'beyond' && !isGuess;
  const count = `${knowledge === 'read' ? '' : 'at least '}${introduced.length}${gravest(introduced)}`;
  const changes = present(
    `fixes ${counted(fixed.length, 'known bug')}${gravest(fixed)}`,
    introduced.length > 0 ? `brings ${count}` : isKnown && 'brings none that is known so far',
    mayBring.length > 0 && `may bring ${mayBring.length}${gravest(mayBring)}`,
  );
  const rest = isKnown ? '' : ` What ${introduced.length > 0 ? 'else ' : ''}it brings is not known.`;
  return `${changes.join(', ')} and leaves ${remaining.length}${gravest(remaining)}.${rest}`;
}

/** The opening lines: where to go, and what that changes. */
export function adviceInBrief(upgrade: Upgrade): string[] {
  const { start, goal, target, recommended } = upgrade;
  const name = nameOf(target.to, upgrade);
  const minor = minorOf(target.to);
  const stays = target.to === target.from && goal?.precision !== 'guess' && (!goal || goal.precision === 'minor');
  const isGuess = [start, goal].some((one) => one?.precision === 'guess');
  const has = `${counted(target.remaining.length, 'known bug')}${gravest(target.remaining)}`;
  return present(
    stays && `No patch of ${minor} is known to be better than ${name}, which has ${has}.`,
    !stays && !goal && `Go to ${name}, the best known patch of ${minor}.`,
    !stays && `Going ${journeyOf(upgrade)} ${changesInBrief(target, isGuess)}`,
    recommended.to !== target.to && betterPatch(upgrade),
    ...supportInBrief(upgrade),
  );
}

function betterPatch(upgrade: Upgrade): string {
  const { target, recommended } = upgrade;
  const bugsOf = ({ introduced, mayBring, remaining }: Stop): AdvisedBug[] => [
    ...introduced,
    ...mayBring,
    ...remaining,
  ];
  const onlyIn = (one: Stop, other: Stop): AdvisedBug[] =>
    bugsOf(one).filter(({ bug }) => !bugsOf(other).some((there) => there.bug === bug));
  const [spared, added] = [onlyIn(target, recommended), onlyIn(recommended, target)];
  const price = added.length > 0 ? `, but has ${counted(added.length, 'other')}${gravest(added)}` : '';
  const lead =
    recommended.to === target.from
      ? `Stay on ${nameOf(recommended.to, upgrade)}`
      : `Go to ${nameOf(recommended.to, upgrade)} instead`;
  return `${lead}: it is free of ${spared.length} of the bugs in ${target.to}${gravest(spared)}${price}.`;
}

function supportInBrief(upgrade: Upgrade): string[] {
  const { goal, target, path, today } = upgrade;
  const ended = endedBefore(target.to, today);
  if (!ended || isOpenShift(upgrade)) return [];
  const supported = Object.keys(minors).find((minor) => !endedBefore(minor, today));
  const until = supported && minors[supported]?.endOfLife;
  const route = path.map(({ to }) => to).filter((to) => supported && semver.ltr(to, `>${supported}`));
  const onward = route.filter((to) => to !== target.to);
  return [
    present(
      `Upstream stopped fixing ${minorOf(target.to)} on ${ended}.`,
      supported && `The oldest minor that it still fixes is ${supported}${until ? `, until ${until}` : ''}.`,
      !goal && onward.length > 0 && `So go on to ${onward.join(', then ')}.`,
    ).join(' '),
  ];
}

export function decisionInBrief(decision: UpgradeDecision, upgrade: Upgrade): string[] {
  const { outcome, failOn, blockers, doubts, waived, expired } = decision;
  const limit = `of impact ${failOn}${failOn === 'data-loss' ? '' : ' or worse'}`;
  const left = upgrade.target.remaining.filter((record) => reaches({ record }, failOn)).length;
  const lead = {
    blocked: `Blocked: the upgrade brings ${counted(blockers.length, 'known bug')} ${limit}: ${blockers.join(', ')}.`,
    'in-doubt': `In doubt whether the upgrade brings a bug ${limit}: ${doubts.join('; ')}.`,
    clear:
      `Clear: the upgrade brings no known bug ${limit}${waived.length > 0 ? ' that is not waived' : ''}.` +
      (left > 0 ? ` It leaves ${left} that ${upgrade.target.from} has too.` : ''),
  }[outcome];
  return present(
    lead,
    waived.length > 0 && `Waived: ${waived.join(', ')}.`,
    expired.length > 0 && `No longer waived, since the waiver has expired: ${expired.join(', ')}.`,
  );
}

/** Its first row is the header. */
export function pathTable(upgrade: Upgrade): { title: string; rows: string[][]; legend: string[] } {
  const { goal, path, target, today } = upgrade;
  const cell = (bugs: AdvisedBug[]): string => {
    const grave = bugs.filter(isGrave).length;
    return grave > 0 ? `${bugs.length} (${grave})` : String(bugs.length);
  };
  const data = { read: 'notes read', young: 'too new to tell', beyond: 'not known' };
  const rows = path.map((stop) => {
    const { to, knowledge } = stop;
    const { endOfLife = 'not announced' } = minors[minorOf(to)] ?? { endOfLife: 'not known' };
    const soFar = (bugs: AdvisedBug[]): string =>
      knowledge === 'read' ? cell(bugs) : bugs.length > 0 ? `at least ${cell(bugs)}` : 'not known';
    return [
      nameOf(to, upgrade),
      endedBefore(to, today) ? `ended ${endOfLife}` : endOfLife,
      cell(stop.fixed),
      soFar(stop.introduced),
      soFar(stop.mayBring),
      cell(stop.remaining),
      data[knowledge],
    ];
  });
  const header = [
    'Release',
    isOpenShift(upgrade) ? "Upstream's end" : 'End of life',
    'Fixes',
    'Brings',
    'May bring',
    'Leaves',
    'Data',
  ];
  const lead = goal ? 'The path' : 'The best known patch of each minor';
  return {
    title: `${lead}, with the known bugs compared with ${target.from} (in brackets: outages and lost data)`,
    rows: rows.length > 0 ? [header, ...rows] : [],
    legend: present(
      rows.length > 1 && 'The control plane must pass through each minor in turn.',
      minorOf(path.at(-1)?.to ?? target.to) !== minorOf(target.from) &&
        'Fewer known bugs do not make a newer minor safer: it has had less time for them to be found.',
    ),
  };
}

function takenAs({ name, release, maker, precision }: NamedRelease, isStart: boolean): string | undefined {
  if (precision === 'guess') {
    return `OpenShift ${name} carries Kubernetes ${minorOf(release)}, and is taken as ${release}. To be exact, give the Kubernetes version that "oc version" or "oc adm release info ${name}" prints.`;
  }
  if (precision === 'minor' && isStart)
    return `${name} is taken as ${release}. To be exact, give the patch that you run.`;
  return maker === 'vendor' ? `${name} is taken as upstream's ${release}.` : undefined;
}

function unreadPatches({ recommended, target, coverage }: Upgrade): string | undefined {
  const newest = patchesOf(minorOf(target.to), coverage).at(-1) ?? target.to;
  if ([target, recommended].some(({ to }) => semver.gte(to, newest))) return undefined;
  return beyondTheData(coverage, newest)
    ? `${newest} is out too, but its notes were not read: it may be better still.`
    : undefined;
}

/** What the counts rest on, and where they may be wrong. */
export function caveatsOf(upgrade: Upgrade): string[] {
  const { start, goal, target, recommended, coverage } = upgrade;
  const makers = [start.maker, goal?.maker];
  const minor = minorOf(target.to);
  const last = coverage?.newest[minor];
  const unread = [...new Set([target.from, target.to, recommended.to])];
  const caveats = present(
    takenAs(start, true),
    goal && takenAs(goal, false),
    goal?.precision === 'minor' && `${goal.name} is taken as its best known patch.`,
    makers.includes('openshift') &&
      "Vendors pick fixes on their own schedule, so OpenShift may have a fix, or a bug, before upstream's release does. Its own components are not counted, and its support ends on Red Hat's dates, not on these.",
    makers.includes('vendor') &&
      'Vendors pick fixes, and end support, on their own schedule: ask yours about each bug.',
    semver.lt(`${minor}.0`, `${minorOf(target.from)}.0`) &&
      'Kubernetes does not support going back to an earlier minor.',
    ...unread.map((release) => beyondTheData(coverage, release)),
    target.knowledge === 'young' && `The notes of ${minor} end at ${last}: many of its bugs are yet to be found.`,
    target.knowledge === 'read' &&
      target.to === last &&
      `${last} is the last patch whose notes were read, and what a patch breaks is told only in later ones.`,
    unreadPatches(upgrade),
    target.mayHave.length > 0 &&
      `${target.to} may also have ${counted(target.mayHave.length, 'bug')}${gravest(target.mayHave)} found in later minors, whose start is not known.`,
    target.mayFix.length > 0 &&
      `The upgrade may also fix ${counted(target.mayFix.length, 'bug')}${gravest(target.mayFix)}: no source says whether ${target.from} has ${target.mayFix.length === 1 ? 'it' : 'them'}.`,
  );
  return [...new Set(caveats)];
}

export function coverageInBrief({ coverage }: Upgrade): string {
  if (!coverage) return 'Only your own records were read, since the config has builtInChecks: false.';
  const { date, recorded, fixes } = coverage;
  return `Data of ${date}: the records hold ${recorded} of the ${fixes} fixes in the upstream release notes that were read.`;
}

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
