import { execa } from 'execa';
import { availableParallelism } from 'node:os';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { relapse, run } from './testing/relapse.ts';

const affected = ['--kubernetes', '1.30.3'];

beforeAll(async () => {
  await relapse(['cluster', 'down']);
  expect((await relapse(['cluster', 'up', ...affected])).exitCode).toBe(0);
});
afterAll(() => relapse(['cluster', 'down']));

test.each([
  ['a quiet machine', 0],
  ['every core kept busy', availableParallelism()],
])('the check of a race is red five times in five, with %s', async (_, spinners) => {
  for (let count = 0; count < spinners; count += 1) {
    const spinner = execa(process.execPath, ['--eval', 'for (;;);'], { reject: false });
    onTestFinished(() => void spinner.kill());
  }

  const { results, output } = await run(['finishing-pod-keeps-its-ip', ...affected, '--repeat', '5']);

  expect(results.checks[0].repeats, output).toEqual(Array(5).fill('known-bug'));
});
