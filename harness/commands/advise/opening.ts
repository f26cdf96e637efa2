// The lines that the advice opens with: the decision.
import semver from 'semver';
import type { AdvisedBug } from '../../bugs/advice.ts';
import { endedBefore, minorOf, minors } from '../../bugs/minors.ts';
import type { Stop, Upgrade } from '../../bugs/upgrade.ts';
import { counted } from '../../report/wording.ts';
import { reaches } from '../../results/policy.ts';
import type { UpgradeDecision } from './gate.ts';
import { gravest, isOpenShift, journeyOf, nameOf, present } from './wording.ts';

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
