import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { remembered, stampOf } from './cache.ts';

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'remembered-'));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  return folder;
}

test('a value is worked out again only when the stamp changes', async () => {
  vi.stubEnv('RELAPSE_CACHE', scratch());
  let count = 0;
  const ask = (stamp: string) => remembered('count', async () => (count += 1), stamp);
  expect([await ask('a'), await ask('a'), await ask('b')]).toEqual([1, 1, 2]);
});

test('with no cache to write to, it is worked out each time', async () => {
  const file = join(scratch(), 'file');
  writeFileSync(file, '');
  vi.stubEnv('RELAPSE_CACHE', file);
  expect(await remembered('one', async () => 1, 'a')).toBe(1);
});

test('an edit that keeps the size changes the stamp', async () => {
  const folder = scratch();
  writeFileSync(join(folder, 'bugs.yaml'), 'a');
  const before = stampOf([folder]);
  expect(stampOf([folder])).toBe(before);
  await sleep(20);
  writeFileSync(join(folder, 'bugs.yaml'), 'b');
  expect(stampOf([folder])).not.toBe(before);
});
