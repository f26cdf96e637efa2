import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readResults } from '../output/results-file.ts';
import { sampleCheck, sampleResults } from '../results/testing/samples.ts';
import { Tally } from './tally.ts';

async function afterThreeChecksEndAtOnce() {
  const out = mkdtempSync(join(tmpdir(), 'relapse-tally-'));
  onTestFinished(() => rmSync(out, { recursive: true }));
  const checks = ['a/one', 'a/two', 'a/three'].map((id) => sampleCheck({ id }));
  const tally = new Tally({ checks } as any, { out } as any);
  const { runId, cluster } = sampleResults();
  await tally.begin({ runId, cluster });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  for (const check of checks) tally.add(check);
  return { tally, saved: () => readResults(out) };
}

test('the first result is saved at once, and those close behind it together', async () => {
  const { saved } = await afterThreeChecksEndAtOnce();
  expect((await saved()).checks).toHaveLength(1);

  vi.runAllTimers();

  expect((await saved()).checks).toHaveLength(3);
});

test('a save that was due does not mark a finished run as running', async () => {
  const { tally, saved } = await afterThreeChecksEndAtOnce();

  await tally.end('finished');
  vi.runAllTimers();

  expect(await saved()).toMatchObject({ ended: 'finished', checks: { length: 3 } });
});
