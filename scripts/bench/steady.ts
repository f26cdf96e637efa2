import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { readResults } from '../../harness/output/results-file.ts';
import { exitCodeOf } from '../../harness/results/gate.ts';
import { measure } from './measure.ts';

/** Runs the quick catalogue so many times on a quiet machine, and as many with every core kept busy. */
export async function steadiness(runs: number, out: string): Promise<void> {
  const verdicts = new Map<string, Set<string>>();
  for (const [machine, spinners] of [
    ['quiet', 0],
    ['busy', availableParallelism()],
  ] as const) {
    const spinning = Array.from({ length: spinners }, () =>
      execa(process.execPath, ['--eval', 'for (;;);'], { reject: false }),
    );
    try {
      for (let run = 1; run <= runs; run += 1) {
        const folder = join(out, `${machine}-${run}`);
        const { seconds } = await measure(`npm start -- --out ${folder}`, [0, 1, 3]);
        const results = await readResults(folder);
        for (const { id, verdict } of results.checks)
          verdicts.set(id, (verdicts.get(id) ?? new Set<string>()).add(verdict));
        const again = results.checks.filter(({ firstAttempt }) => firstAttempt).map(({ id }) => id);
        const exitCode = exitCodeOf(results, { strict: false });
        console.log(
          `${machine} ${run}: ${seconds.toFixed(0)} s, exit ${exitCode}, ${again.length} second attempts ${again.join(' ')}`,
        );
      }
    } finally {
      for (const spinner of spinning) spinner.kill();
    }
  }
  const varied = [...verdicts]
    .filter(([, seen]) => seen.size > 1)
    .map(([id, seen]) => `${id} (${[...seen].join(', ')})`);
  console.log(`verdicts that varied: ${varied.join('; ') || 'none'}`);
}
