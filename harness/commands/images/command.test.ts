import { expect, test } from 'vitest';
import { relapse, terminal } from '../testing/terminal.ts';

test.each([
  [['--runner', '--engine', 'docker'], 3, 'Docker was asked for, and is not on PATH'],
  [['--runner', ''], 2, 'cannot be empty'],
  [['--runner', '--json'], 2, 'cannot be used with'],
])('images %j builds nothing, and says why', async (args, code, message) => {
  await terminal();
  expect(await relapse('images', ...args)).toEqual({ code, output: expect.stringContaining(message) });
});
