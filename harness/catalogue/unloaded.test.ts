import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { builtInFolders } from './catalogue.ts';
import { unloadedChecks } from './unloaded.ts';

const aCheck = 'export default check({}, () => {});\n';

test.each([
  ['rule.ts', aCheck, 1],
  ['rule.ts', `\uFEFF${aCheck}`, 1],
  ['rule.check.js', aCheck, 1],
  ['rule.check.mts', aCheck, 1],
  ['rule.Check.ts', aCheck, 1],
  ['rule-check.ts', 'export const mine = check({});', 1],
  ['rule.checks.ts', 'export const mine = check({});', 1],
  ['rule.check.js', 'export default make();', 1],
  ['rule.ts', 'const mine = check({});\nexport default mine;', 1],
  ['rule.check.ts', aCheck, 0],
  ['rule.test.ts', aCheck, 0],
  ['shared.ts', 'export const make = () => check({});', 0],
])('%s holding %j draws %i messages', (name, text, count) => {
  const folder = mkdtempSync(join(tmpdir(), 'unloaded-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'area'));
  writeFileSync(join(folder, 'area', name), text);

  expect(unloadedChecks([folder])).toEqual(
    Array(count).fill(expect.stringContaining(`area/${name} looks like a check`)),
  );
});

test('every built-in check is loaded', () => {
  expect(unloadedChecks([builtInFolders.suites])).toEqual([]);
});
