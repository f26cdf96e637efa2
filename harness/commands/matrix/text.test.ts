import { expect, test } from 'vitest';
import type { CheckResult } from '../../results/schema.ts';
import { sampleCheck, sampleResults, sampleShowing } from '../../results/testing/samples.ts';
import { matrixMarkdown } from './text.ts';

const night = (release: string, ...checks: CheckResult[]) => ({ release, results: sampleResults({ checks }) });

test('a bug that two checks show counts once, as in the headline', () => {
  const checks = ['a/0', 'a/1'].map((id) => sampleShowing(id, 'example#1', 'outage'));
  const text = matrixMarkdown([night('monday', ...checks)]);
  expect(text).toContain('| **Bugs found** | 1 |');
  expect(text).toContain('Found 1 known bug,');
});

test('it opens with what changed from night to night', () => {
  const monday = night('monday', sampleCheck({ id: 'a/0' }), sampleCheck({ id: 'a/1' }));
  const tuesday = night(
    'tuesday',
    sampleCheck({ id: 'a/0', verdict: 'fail' }),
    sampleCheck({ id: 'a/1', verdict: 'skipped' }),
  );
  const lines = matrixMarkdown([monday, tuesday]).replaceAll('\\', '').split(/\n+/);
  expect(lines.slice(1, 4)).toEqual([
    '### What changed',
    '- monday → tuesday: 1 check newly broken: a/0',
    '- monday → tuesday: 1 check no longer judged: a/1',
  ]);
});
