// The words that all parts of the advice share.
import type { AdvisedBug } from '../../bugs/advice.ts';
import { minorOf, minors } from '../../bugs/minors.ts';
import { carrierOf } from '../../bugs/openshift.ts';
import type { Upgrade } from '../../bugs/upgrade.ts';
import { effectOf } from '../../report/explanations.ts';
import { reaches } from '../../results/policy.ts';

export const present = (...lines: (string | false | undefined)[]): string[] => lines.flatMap((line) => line || []);

export const isOpenShift = ({ start, goal }: Upgrade): boolean => (goal ?? start).maker === 'openshift';

/** As the reader knows it. */
export function nameOf(release: string, upgrade: Upgrade): string {
  const typed = [upgrade.start, upgrade.goal].find((one) => one?.release === release && one.precision !== 'minor');
  if (typed?.maker === 'openshift') return `OpenShift ${typed.name} (Kubernetes ${release})`;
  const carrier = isOpenShift(upgrade) && (carrierOf(release) ?? minors[minorOf(release)]?.openshift.join(' or '));
  return carrier ? `OpenShift ${carrier} (Kubernetes ${release})` : release;
}

/** Two releases of OpenShift may carry one of Kubernetes, so the target's release alone does not name it. */
export function targetName(upgrade: Upgrade): string {
  const { goal, target } = upgrade;
  const isTyped = goal?.maker === 'openshift' && goal.precision !== 'minor';
  return isTyped ? `OpenShift ${goal.name} (Kubernetes ${target.to})` : nameOf(target.to, upgrade);
}

export function journeyOf(upgrade: Upgrade): string {
  return `from ${nameOf(upgrade.target.from, upgrade)} to ${targetName(upgrade)}`;
}

export const isGrave = ({ impact }: AdvisedBug): boolean => reaches({ record: { impact } }, 'outage');

/** " (1 loses data, 2 cause outages)" */
export function gravest(bugs: AdvisedBug[]): string {
  const effects = [...new Set(bugs.filter(isGrave).map(({ impact }) => impact))].map((impact) => {
    const count = bugs.filter((bug) => bug.impact === impact).length;
    return `${count} ${effectOf(impact, count)}`;
  });
  return effects.length > 0 ? ` (${effects.join(', ')})` : '';
}
