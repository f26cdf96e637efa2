import { create } from 'xmlbuilder2';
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

/** One suite for each area. With `strict`, a known bug is a failure; without, it is shown as skipped. */
export function junitXml(results: Results, { strict = false }: { strict?: boolean } = {}): string {
  const cases: TestCase[] = [
    ...results.checks.map((check) => ({
      id: check.id,
      durationMs: check.durationMs,
      outcome: outcomeOf(check, strict),
      output: outputOf(check),
    })),
    ...missingChecks(results).map(unfinishedCase),
  ].toSorted((a, b) => a.id.localeCompare(b.id, 'en'));

  const root = add(create({ version: '1.0', encoding: 'UTF-8' }), 'testsuites', {
    name: 'kube-relapse',
    ...totals(cases),
    time: seconds(results.durationMs),
  });
  for (const area of new Set(cases.map(({ id }) => areaOf(id)))) {
    const inArea = cases.filter(({ id }) => areaOf(id) === area);
    addSuite(root, area, inArea, results);
  }
  return `${root.end({ prettyPrint: true })}\n`;
}

function outcomeOf(check: CheckResult, strict: boolean): Outcome | undefined {
  const { verdict, reason, remedy } = check;
  if (verdict === 'pass') return undefined;
  if (verdict === 'skipped') {
    // Some readers show only the attribute, others only the text.
    const message = remedy ? `${reason} (${remedy})` : reason;
    return { element: 'skipped', message, details: message };
  }
  const details = describeFailure(check, '.', noColour);
  if (verdict === 'fail') return { element: 'failure', type: verdict, message: reason, details };
  if (verdict === 'inconclusive') return { element: 'error', type: verdict, message: reason, details };
  const message = `known bug: ${reason}`;
  return strict ? { element: 'failure', type: verdict, message, details } : { element: 'skipped', message, details };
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
