import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { relapse, terminal } from '../testing/terminal.ts';

test('an exclusion is said in every format, and a baseline lets only an old failure through', async () => {
  const { out, write, onFake } = await terminal();
  const read = (name: string) => readFileSync(join(out, name), 'utf8');

  const without = await relapse('run', '--exclude', 'breaks', ...onFake);
  for (const text of [without.output, read('summary.md'), read('report.html')])
    expect(text).toMatch(/1 excluded.*sample\/breaks/s);
  expect(without.code).toBe(0);
  const againstTheLast = () => relapse('run', '--baseline', write('baseline.json', read('results.json')), ...onFake);
  expect(await againstTheLast()).toEqual({ code: 1, output: expect.stringContaining('has 1 new failure.') });
  expect(await againstTheLast()).toEqual({
    code: 0,
    output: expect.stringContaining('1 failure is in the baseline too.'),
  });
  expect(JSON.parse(read('results.json')).bugs).toMatchObject([{ verdict: 'fail', checks: ['sample/breaks'] }]);
  for (const filter of ['braeks', 'sample/', ''])
    expect((await relapse('run', '--exclude', filter, ...onFake)).code).toBe(2);
});
