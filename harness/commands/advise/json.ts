import { minorOf, minors } from '../../bugs/minors.ts';
import { carrierOf } from '../../bugs/openshift.ts';
import type { Upgrade } from '../../bugs/upgrade.ts';
import type { UpgradeDecision } from './gate.ts';
import { caveatsOf } from './caveats.ts';

export function upgradeJson(upgrade: Upgrade, decision: UpgradeDecision | undefined): string {
  const { target, recommended, coverage } = upgrade;
  const path = upgrade.path.map(({ to, knowledge, fixed, introduced, mayBring, remaining }) => ({
    release: to,
    openshift: carrierOf(to) ?? null,
    endOfLife: minors[minorOf(to)]?.endOfLife ?? null,
    knowledge,
    ...Object.fromEntries(
      Object.entries({ fixed, introduced, mayBring, remaining }).map(([group, bugs]) => [
        group,
        bugs.map(({ bug }) => bug),
      ]),
    ),
  }));
  const { from, to, knowledge, ...bugs } = target;
  const brief = { from, to, recommended: recommended.to, knowledge, decision, coverage, notes: caveatsOf(upgrade) };
  return JSON.stringify({ ...brief, ...bugs, path }, undefined, 2);
}
