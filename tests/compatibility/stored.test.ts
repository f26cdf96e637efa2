import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isProven } from '../../harness/commands/prove/rules.ts';
import { relapse, terminal } from '../../harness/commands/testing/terminal.ts';
import { readResults } from '../../harness/output/results-file.ts';

const stored = (...parts: string[]) => join(import.meta.dirname, 'stored', ...parts);
const json = (file: string) => JSON.parse(readFileSync(file, 'utf8'));

test('results of version 1 open whole, and compare', async () => {
  expect(await readResults(stored('certification'))).toEqual(json(stored('certification', 'results.json')));
  expect((await relapse('compare', stored('certification'), stored('matrix', '1.34.3'))).code).toBe(0);
});

test('a certification of version 1 is intact, and still certified', async () => {
  expect(await relapse('verify', stored('certification'))).toMatchObject({
    code: 0,
    output: expect.stringContaining('is intact'),
  });
});

test('a certification of version 2 is intact, with its waivers, and its results open whole', async () => {
  const { code, output } = await relapse('verify', stored('certification-2'));
  expect(output).toContain('with 1 known bug waived and 1 check not applicable');
  for (const words of ['is intact', 'gadgets/skips', 'widgets/retired']) expect(output).toContain(words);
  expect(code).toBe(0);
  expect(await readResults(stored('certification-2'))).toEqual(json(stored('certification-2', 'results.json')));
});

test('a matrix of version 1 is made again from its results', async () => {
  const { out } = await terminal();
  cpSync(stored('matrix', '1.34.3'), join(out, '1.34.3'), { recursive: true });

  expect((await relapse('matrix', '1.34.3', '--collect', '--out', out)).code).toBe(0);
  expect(json(join(out, 'matrix.json'))).toEqual(json(stored('matrix', 'matrix.json')));
});

test('a proof of version 1 still proves its checks', () => {
  expect(json(stored('proof.json')).checks.map(isProven)).toEqual([true, true]);
});
