import { create } from 'xmlbuilder2';
import { isOfCheck } from '../results/doubts.ts';
import { decisionOn, type Decision, type Gate, type Reason } from '../results/gate.ts';
import type { CheckResult, Results } from '../results/schema.ts';
import { areaOf, missingChecks } from '../results/verdicts.ts';
import { describeFailure } from './failure.ts';
import { noColour } from './palette.ts';
import { oneLine, printable } from './untrusted.ts';
import { roundsTally } from './wording.ts';

type Element = ReturnType<typeof create>;

interface Outcome {
  readonly element: 'failure' | 'error' | 'skipped';
  readonly type?: string;
  readonly message: string;
  readonly details: string;
}

interface TestCase {
  readonly id: string;
  readonly durationMs: number;
  readonly outcome: Outcome | undefined;
  readonly output?: string;
}

/** One suite for each area. It has a failure only if the gate blocks, and then always; and an error if it doubts. */
export function junitXml(results: Results, gate: Gate = {}): string {
  const decision = decisionOn(results, gate);
  const missing = missingChecks(results);
  const cases: TestCase[] = [
    ...results.checks.map((check) => ({
      id: check.id,
      durationMs: check.durationMs,
      outcome: outcomeOf(check, decision),
      output: outputOf(check),
    })),
    ...missing.map(unfinishedCase),
    ...casesOfGate(
      decision,
      results.checks.map(({ id }) => id),
      missing,
    ),
  ].toSorted((a, b) => a.id.localeCompare(b.id, 'en'));

  // The schema of Jenkins's xUnit plugin allows `skipped` on a suite, but not on the root.
  const { skipped: _, ...ofRoot } = totals(cases);
  const root = add(create({ version: '1.0', encoding: 'UTF-8' }), 'testsuites', {
    name: 'kube-relapse',
    ...ofRoot,
    time: seconds(results.durationMs),
  });
  for (const area of new Set(cases.map(({ id }) => areaOf(id)))) {
    const inArea = cases.filter(({ id }) => areaOf(id) === area);
    addSuite(root, area, inArea, results);
  }
  return `${root.end({ prettyPrint: true })}\n`;
}

function outcomeOf(check: CheckResult, { blockers, doubts, waived, inBaseline }: Decision): Outcome | undefined {
  const { id, verdict, reason, remedy } = check;
  const isAboutIt = ({ checks }: Reason): boolean => checks.includes(id);
  const blocker = blockers.find((one) => one.kind !== 'shortfall' && isAboutIt(one));
  const doubt = doubts.find((one) => isOfCheck(one) && isAboutIt(one));
  if (!blocker && !doubt && verdict === 'pass') return undefined;
  if (!blocker && !doubt && verdict === 'skipped') {
    // Some readers show only the attribute, others only the text.
    const message = remedy ? `${reason} (${remedy})` : reason;
    return { element: 'skipped', message, details: message };
  }
  const details = describeFailure(check, '.', noColour);
  if (blocker) {
    const message = blocker.kind === 'fail' ? reason : `known bug ${blocker.name}: ${blocker.text}`;
    return { element: 'failure', type: blocker.kind, message, details };
  }
  if (doubt || verdict === 'inconclusive') {
    return { element: 'error', type: 'inconclusive', message: doubt?.text ?? reason, details };
  }
  const old = inBaseline.find(isAboutIt);
  if (old) return { element: 'skipped', message: `it failed in the baseline too. ${old.text}`, details };
  return { element: 'skipped', message: `known bug${waived.some(isAboutIt) ? ', waived' : ''}: ${reason}`, details };
}

/** What the gate holds against the run, and no check's own case shows. */
function casesOfGate({ blockers, doubts }: Decision, present: string[], missing: string[]): TestCase[] {
  const caseOf = ({ name, text, checks }: Reason, element: Outcome['element'], type: string): TestCase => ({
    id: `gate/${name}`,
    durationMs: 0,
    outcome: { element, type, message: text, details: [text, ...checks].join('\n') },
  });
  const isShown = (doubt: Reason): boolean =>
    isOfCheck(doubt) ? present.includes(doubt.name) : doubt.checks.some((id) => missing.includes(id));
  return [
    ...blockers.filter(({ kind }) => kind === 'shortfall').map((one) => caseOf(one, 'failure', 'not-certified')),
    ...doubts.filter((doubt) => !isShown(doubt)).map((one) => caseOf(one, 'error', 'in-doubt')),
  ];
}

function unfinishedCase(id: string): TestCase {
  const message = 'The run ended before this check finished.';
  return { id, durationMs: 0, outcome: { element: 'error', type: 'unfinished', message, details: message } };
}

function outputOf(check: CheckResult): string {
  const caveat = check.subjectKind === 'reference-operator' ? ' (this says nothing of the real operator)' : '';
  return [
    `Rule: ${check.rule}`,
    `Subject: ${check.subject}${caveat}`,
    ...check.reports.map((report) => `Reported: ${report}`),
    ...check.shortcuts.map((shortcut) => `Shortcut: ${shortcut}`),
    ...check.notes.map((note) => `Note: ${note}`),
    ...(check.firstAttempt ? [`First attempt, inconclusive: ${check.firstAttempt.reason}`] : []),
    ...(check.repeats ? [`Rounds: ${roundsTally(check)}`] : []),
  ]
    .join('\n')
    .replaceAll('[[ATTACHMENT|', '[ [ATTACHMENT|'); // Jenkins and GitLab would publish the file that this names.
}

function addSuite(root: Element, area: string, cases: TestCase[], results: Results): void {
  const suite = add(root, 'testsuite', {
    name: area,
    ...totals(cases),
    time: seconds(cases.reduce((sum, { durationMs }) => sum + durationMs, 0)),
    timestamp: results.startedAt,
  });
  const properties = suite.ele('properties');
  const facts = { 'cluster.version': results.cluster.version, runId: results.runId, ended: results.ended };
  for (const [name, value] of Object.entries(facts)) add(properties, 'property', { name, value });

  for (const { id, durationMs, outcome, output } of cases) {
    const testCase = add(suite, 'testcase', { classname: `kube-relapse.${area}`, name: id, time: seconds(durationMs) });
    if (outcome) {
      const { element, details, ...attributes } = outcome;
      add(testCase, element, attributes).txt(escapeAmpersands(printable(details)));
    }
    if (output) testCase.ele('system-out').txt(escapeAmpersands(printable(output)));
  }
}

function totals(cases: TestCase[]): Record<string, number> {
  const count = (element: Outcome['element']): number =>
    cases.filter(({ outcome }) => outcome?.element === element).length;
  return { tests: cases.length, failures: count('failure'), errors: count('error'), skipped: count('skipped') };
}

function add(parent: Element, name: string, attributes: Record<string, string | number>): Element {
  const element = parent.ele(name);
  for (const [key, value] of Object.entries(attributes)) element.att(key, escapeAmpersands(oneLine(String(value))));
  return element;
}

/** xmlbuilder2 leaves alone whatever looks like an entity, so "&nbsp;" in an event would make the file unreadable. */
function escapeAmpersands(text: string): string {
  return text.replaceAll('&', '&amp;');
}

function seconds(ms: number): string {
  return (ms / 1000).toFixed(3);
}
