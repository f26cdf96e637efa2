// Whether an upgrade meets a policy. Every release has bugs, so only what the upgrade adds is judged.
import type { AdvisedBug } from '../../bugs/advice.ts';
import { beyondTheData } from '../../bugs/known-releases.ts';
import { minorOf } from '../../bugs/minors.ts';
import { stopsOnTheWay, type Upgrade } from '../../bugs/upgrade.ts';
import type { Decision } from '../../results/gate.ts';
import { reaches, type Impact } from '../../results/policy.ts';
import { holdsAt, type Waiver } from '../../results/waivers.ts';

export interface UpgradeDecision {
  outcome: Decision['outcome'];
  failOn: Impact;
  /** The ids of the bugs that the target, or a release on the way, brings. */
  blockers: string[];
  /** Why the upgrade may bring more. */
  doubts: string[];
  waived: string[];
  /** The bugs whose waivers would count, had they not expired. */
  expired: string[];
}

export function decisionOnUpgrade(upgrade: Upgrade, failOn: Impact, waivers: Waiver[] = []): UpgradeDecision {
  const stops = [upgrade.target, ...stopsOnTheWay(upgrade)];
  const grave = (bugs: AdvisedBug[]): string[] => [
    ...new Set(bugs.filter(({ impact }) => reaches({ record: { impact } }, failOn)).map(({ bug }) => bug)),
  ];
  const waiverOf = (id: string): Waiver | undefined => waivers.find(({ bug }) => bug === id);
  const isWaived = (id: string): boolean => waivers.some((one) => one.bug === id && holdsAt(one, upgrade.today));
  const brought = grave(stops.flatMap(({ introduced }) => introduced));
  const perhaps = grave(stops.flatMap(({ mayBring }) => mayBring));
  const blockers = brought.filter((id) => !isWaived(id));
  const unsure = perhaps.filter((id) => !isWaived(id)).length;
  const doubts = [
    ...(unsure > 0 ? [`it may bring ${unsure} whose start is not known`] : []),
    ...gapsInTheData(upgrade),
  ];
  const all = [...brought, ...perhaps];
  return {
    outcome: blockers.length > 0 ? 'blocked' : doubts.length > 0 ? 'in-doubt' : 'clear',
    failOn,
    blockers,
    doubts,
    waived: all.filter(isWaived),
    expired: all.filter((id) => waiverOf(id) && !isWaived(id)),
  };
}

function gapsInTheData(upgrade: Upgrade): string[] {
  const { start, goal, target, coverage } = upgrade;
  const minor = minorOf(target.to);
  // The start counts too: it may have a fix that nobody has read of, and that the target lacks.
  const releases = new Set([target.from, ...stopsOnTheWay(upgrade).map(({ to }) => to), target.to]);
  const unrecorded = coverage ? coverage.fixes - coverage.recorded : 0;
  return [
    ...[...releases].map((release) => beyondTheData(coverage, release) && `${release} is beyond the data`),
    target.knowledge === 'young' && minor !== minorOf(target.from) && `${minor} is too new for its bugs to be known`,
    start.precision === 'minor' && `${start.name} names no patch`,
    ...[start, goal].map((one) => one?.precision === 'guess' && `the Kubernetes in ${one.name} is not known`),
    unrecorded > 0 && `upstream's notes have fixes with no record (${unrecorded})`,
  ].filter((gap) => typeof gap === 'string');
}
