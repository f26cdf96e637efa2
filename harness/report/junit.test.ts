import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { expect, it } from 'vitest';
import { exitCodeOf } from '../results/gate.ts';
import { anyGate, anyRun, seeded } from '../results/testing/arbitraries.ts';
import { sampleCheck, sampleResults } from '../results/testing/samples.ts';
import { junitXml } from './junit.ts';
import { eventfulRun, lateConflict } from './testing/eventful-run.ts';
import { actingCharacters, hostileResults, markup } from './testing/hostile.ts';

/** Reads with a strict parser that is not the writer's own; it throws on anything ill-formed. */
function elements(xml: string, name: string) {
  const all: Record<string, string>[] = [];
  const parser = new SaxesParser();
  parser.on('opentag', (tag) => all.push({ ...tag.attributes, element: tag.name, text: '' }));
  parser.on('text', (text) => all.length > 0 && (all.at(-1)!.text += text));
  parser.write(xml).close();
  return all.filter(({ element }) => element === name);
}

it('makes a failure of fail, an error of inconclusive, and keeps why a check was skipped', () => {
  const xml = junitXml(eventfulRun());
  expect(elements(xml, 'testsuites')).toMatchObject([{ tests: '7', failures: '1', errors: '1' }]);
  expect(elements(xml, 'failure')).toMatchObject([
    { type: 'fail', text: expect.stringContaining('relapse run pods/') },
  ]);
  expect(elements(xml, 'error')).toMatchObject([{ type: 'inconclusive' }]);
  expect(elements(xml, 'skipped').map(({ message }) => message)).toEqual([
    `known bug: ${lateConflict.reason}`,
    'needs a feature gate (Turn on SELinuxMount.)',
    'needs a feature gate (Turn on SELinuxMount.)',
  ]);
  expect(xml).toContain('says nothing of the real operator');
});

it('makes a failure of a known bug when strict', () => {
  const xml = junitXml(sampleResults({ checks: [lateConflict] }), { strict: true });
  expect(elements(xml, 'failure')).toMatchObject([{ type: 'known-bug' }]);
  expect(elements(xml, 'skipped')).toEqual([]);
});

it("gives the root no attribute that the schema of Jenkins's xUnit plugin lacks", () => {
  const [{ element: _element, text: _text, ...attributes }] = elements(junitXml(eventfulRun()), 'testsuites');
  expect(Object.keys(attributes).sort()).toEqual(['errors', 'failures', 'name', 'tests', 'time']);
});

it('has a failure exactly when the gate blocks, and otherwise an error exactly when it doubts', () => {
  const seen = new Set<number>();
  fc.assert(
    fc.property(anyRun, anyGate, (results, gate) => {
      const xml = junitXml(results, gate);
      const code = elements(xml, 'failure').length > 0 ? 1 : elements(xml, 'error').length > 0 ? 3 : 0;
      expect(code).toBe(exitCodeOf(results, gate));
      seen.add(code);
    }),
    seeded,
  );
  expect(seen.size).toBe(3);
});

it('makes errors of unfinished checks, and one of the run where they may belong to another shard', () => {
  const checks = [sampleCheck({ id: 'jobs/done' })];
  const results = sampleResults({ ended: 'interrupted', checks, selected: ['jobs/done', 'jobs/a', 'pods/b'] });
  expect(elements(junitXml(results), 'error')).toMatchObject([{ type: 'unfinished' }, { type: 'unfinished' }]);
  const ofShard = junitXml({ ...results, shard: { index: 1, total: 2 } }, { elsewhere: ['pods/b'] });
  expect(elements(ofShard, 'error')).toMatchObject([{ type: 'in-doubt', message: 'It was interrupted.' }]);
});

it('keeps hostile text as text', () => {
  const xml = junitXml(hostileResults());
  const [failure] = elements(xml, 'failure');
  expect(failure?.message).toContain(markup);
  expect(failure?.text).toContain(markup);
  expect(elements(xml, 'system-out')[0]?.text).not.toContain('[[ATTACHMENT');
  expect(xml).not.toMatch(actingCharacters);
});
