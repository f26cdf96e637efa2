import type { Check } from '../check/check.ts';
import { leaveToDisrupt } from '../check/needs.ts';
import { webhookPod } from '../check/stub-webhook.ts';
import { aside } from '../judge/step-context.ts';
import { Audit } from './audit.ts';
import type { Description } from './description.ts';
import { judge } from './findings.ts';
import { installationOf } from './installation.ts';
import type { Rule } from './rule.ts';
import { changeCanBeUndone } from './rules/change-can-be-undone.ts';
import { changeDoesNotRestart } from './rules/change-does-not-restart.ts';
import { comesToRest } from './rules/comes-to-rest.ts';
import { deletionLeavesNothing } from './rules/deletion-leaves-nothing.ts';
import { restartChangesNothing } from './rules/restart-changes-nothing.ts';
import { retriesAreBounded } from './rules/retries-are-bounded.ts';
import { statusTellsTheTruth } from './rules/status-tells-the-truth.ts';

const rules = [
  deletionLeavesNothing,
  changeDoesNotRestart,
  changeCanBeUndone,
  comesToRest,
  retriesAreBounded,
  restartChangesNothing,
  statusTellsTheTruth,
];

/** The schema of a large operator has thousands of changes, at some seconds each. */
const thoroughSeconds = 6 * 3600;
/** Each finding is waited out twice, so a check that has several takes many times its usual length. */
const findingsSeconds = 1200;

/** The checks that a description yields. */
export function checksOf(description: Description): Check[] {
  return rules.flatMap((rule) => [
    checkOf(description, rule, false),
    ...(rule.thoroughId ? [checkOf(description, rule, true)] : []),
  ]);
}

function checkOf(description: Description, rule: Rule, thorough: boolean): Check {
  const { name, faults } = description;
  const id = (thorough && rule.thoroughId) || rule.id;
  return {
    id: `${name}/${id}`,
    rule: `The ${name} operator ${rule.rule}.`,
    reports: rule.reports,
    seconds: thorough ? 10 * rule.seconds : rule.seconds,
    overrunSeconds: thorough ? thoroughSeconds : findingsSeconds,
    slow: thorough,
    subject: 'operator',
    // As an ordinary namespace allows what most operators' pods ask for.
    podSecurity: 'baseline',
    needs: [installationOf(description), webhookPod, ...(rule.disrupts ? [leaveToDisrupt] : [])],
    faults: faults[id],
    async body(scene) {
      const audit = await scene.given("the operator's writes are watched", () => Audit.open(scene, description));
      try {
        await rule.body(audit, thorough);
        await scene.given('no write can have gone unseen', () => audit.activity.log.requireListening());
        if (audit.findings.length === 0) await judge(scene, rule.judgement, []);
      } finally {
        // What was found stands, even if the rest could not be tried.
        if (audit.findings.length > 0) await judge(scene, rule.judgement, audit.findings);
        await aside(() => audit.close());
      }
    },
  };
}
