import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { EnvironmentError, InputError } from '../base/errors.ts';
import { sampleCheck, sampleResults } from '../results/testing/samples.ts';
import { readResults, writeResults } from './results-file.ts';

let folder: string;
let file: string;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'relapse-results-'));
  file = join(folder, 'results.json');
  return () => rmSync(folder, { recursive: true });
});

test('what is written last is read back, by folder or by file', async () => {
  const out = join(folder, 'new', 'out');
  writeResults(out, sampleResults({ ended: 'running' }));
  writeResults(out, sampleResults());
  expect(readdirSync(out)).toEqual(['results.json']);
  expect(await readResults(out)).toEqual({ ...sampleResults(), bugs: [] });
  expect(await readResults(join(out, 'results.json'))).toEqual({ ...sampleResults(), bugs: [] });
});

test('a failed write leaves no draft behind', () => {
  mkdirSync(file);
  expect(() => writeResults(folder, sampleResults())).toThrow(EnvironmentError);
  expect(readdirSync(folder)).toEqual(['results.json']);
});

test('a byte order mark, CRLF and unknown properties are fine', async () => {
  writeFileSync(file, `\uFEFF${JSON.stringify({ ...sampleResults(), extra: 1 }, null, 2).replaceAll('\n', '\r\n')}`);
  expect(await readResults(file)).toEqual(sampleResults());
});

test.each([
  [/no such file/, undefined],
  [/not JSON/, '{"schemaVersion":'],
  [/at the top level/, 'null'],
  [/schemaVersion is 2.*Upgrade/, '{"schemaVersion":2}'],
  [/and \d+ more$/, '{}'],
  [
    /at checks\[0\]\.verdict: .*found "ok"/,
    JSON.stringify({ ...sampleResults(), checks: [{ ...sampleCheck(), verdict: 'ok' }] }),
  ],
])('a bad file is refused by name with %s', async (cause, content) => {
  if (content !== undefined) writeFileSync(file, content);
  const reading = readResults(folder);
  await expect(reading).rejects.toThrow(InputError);
  await expect(reading).rejects.toThrow(file);
  await expect(reading).rejects.toThrow(cause);
});
