import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeResults } from '../../output/results-file.ts';
import { sampleCheck, sampleResults } from '../../results/testing/samples.ts';
import { relapse, terminal } from '../testing/terminal.ts';

test.each([
  [['pass', 'pass', 'known-bug', 'fail'], 0, 'It turns red on night2, and is green on night1.'],
  [['pass', 'inconclusive', 'fail'], 3, 'It could not be judged on night1'],
  [['fail', 'fail'], 1, 'red already on night0'],
  [['pass', 'pass'], 1, 'red on none'],
] as const)('bisect over %j exits %d', async (verdicts, code, message) => {
  const { folder, sample } = await terminal();
  const nights = verdicts.map((verdict, index) => {
    const night = join(folder, `night${index}`);
    mkdirSync(night);
    writeResults(night, sampleResults({ checks: [sampleCheck({ id: 'sample/breaks', verdict })] }));
    return night;
  });
  expect(await relapse('bisect', 'breaks', ...nights, ...sample)).toEqual({
    code,
    output: expect.stringContaining(message),
  });
});
