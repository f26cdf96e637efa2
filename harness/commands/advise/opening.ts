// The lines that the advice opens with: the decision.
import semver from 'semver';
import type { AdvisedBug } from '../../bugs/advice.ts';
import { endedBefore, minorOf, minors } from '../../bugs/minors.ts';
import type { Stop, Upgrade } from '../../bugs/upgrade.ts';
import { counted } from '../../report/wording.ts';
import { reaches } from '../../results/policy.ts';
import type { UpgradeDecision } from './gate.ts';
import { gravest, isOpenShift, journeyOf, nameOf, present } from './wording.ts';

function changesInBrief(stop: Stop): string {
  const { fixed, introduced, remaining, knowledge } = stop;
  const isKnown = knowledge !== 'beyond';
  const changes = present(
    `fixes ${counted(fixed.length, 'known bug')}${gravest(fixed)}`,
    introduced.length === 0 && isKnown && 'brings none that is known so far',
    ...arrivals(stop),
  );
  const rest = isKnown ? '' : ` What ${introduced.length > 0 ? 'else ' : ''}it brings is not known.`;
  return `${changes.join(', ')} and leaves ${remaining.length}${gravest(remaining)}.${rest}`;
}

function arrivals({ introduced, mayBring, knowledge }: Stop): string[] {
  return present(
    introduced.length > 0 &&
      `brings ${knowledge === 'read' ? '' : 'at least '}${introduced.length}${gravest(introduced)}`,
    mayBring.length > 0 && `may bring ${mayBring.length}${gravest(mayBring)}`,
  );
}

/** Nobody is sent to a release without being told what it costs. */
function priceOf(stop: Stop): string {
  const known = arrivals(stop).join(' and ');
  const gap = { read: '', young: 'is too new for its bugs to be known', beyond: 'is beyond the data' }[stop.knowledge];
  return stop.to !== stop.from && (known || gap)
    ? ` ${known ? `Compared with ${stop.from}, that` : 'That'} ${present(known, gap).join(', and ')}.`
    : '';
}

/** The opening lines: where to go, and what that changes. */
export function adviceInBrief(upgrade: Upgrade): string[] {
  const { goal, target, recommended } = upgrade;
  const name = nameOf(target.to, upgrade);
  const minor = minorOf(target.to);
  const stays = target.to === target.from && (!goal || goal.precision === 'minor');
  const isUntold = target.to === target.from && goal?.precision === 'guess';
  const has = `${target.knowledge === 'read' ? '' : 'at least '}${counted(target.remaining.length, 'known bug')}${gravest(target.remaining)}`;
  return present(
    stays && `No patch of ${minor} is known to be better than ${name}, which has ${has}.`,
    !stays && !goal && `Go to ${name}, the best known patch of ${minor}.`,
    isUntold && `What going ${journeyOf(upgrade)} fixes and brings is not known, since both are taken as one release.`,
    !stays && !isUntold && `Going ${journeyOf(upgrade)} ${changesInBrief(target)}`,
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
  const others = added.length > 0 ? `, but has ${counted(added.length, 'other')}${gravest(added)}` : '';
  const lead =
    recommended.to === target.from
      ? `Stay on ${nameOf(recommended.to, upgrade)}`
      : `Go to ${nameOf(recommended.to, upgrade)} instead`;
  return `${lead}: it is free of ${spared.length} of the bugs in ${target.to}${gravest(spared)}${others}.${priceOf(recommended)}`;
}

function supportInBrief(upgrade: Upgrade): string[] {
  const { goal, target, path, today } = upgrade;
  const ended = endedBefore(target.to, today);
  if (!ended || isOpenShift(upgrade)) return [];
  const supported = Object.keys(minors).find((minor) => !endedBefore(minor, today));
  const until = supported && minors[supported]?.endOfLife;
  const onward = path.filter(({ to }) => to !== target.to && supported && semver.ltr(to, `>${supported}`));
  const last = goal ? undefined : onward.at(-1);
  const oldest = supported
    ? ` The oldest minor that it still fixes is ${supported}${until ? `, until ${until}` : ''}.`
    : '';
  return present(
    `Upstream stopped fixing ${minorOf(target.to)} on ${ended}.${oldest}`,
    last && `So go on to ${onward.map(({ to }) => to).join(', then ')}.${priceOf(last)}`,
  );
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
