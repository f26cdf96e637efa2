import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { builtInFolders } from '../../harness/catalogue/catalogue.ts';
import { readResults } from '../../harness/output/results-file.ts';
import type { OwnCluster } from '../../harness/provision/own-clusters.ts';
import type { CheckResult } from '../../harness/results/schema.ts';
import { countVerdicts } from '../../harness/results/verdicts.ts';
import { measure, type Measurement } from './measure.ts';
import { quickChecks, untilQuiet } from './warm.ts';

const manyCopies = 10;

/** How time and memory grow from one copy of each quick check to ten. */
export async function growthWithCopies(cluster: OwnCluster, scratch: string, out: string): Promise<void> {
  const one = await runCopies(1, cluster, scratch, out);
  const many = await runCopies(manyCopies, cluster, scratch, out);
  const growth = (key: keyof Omit<Measurement, 'output' | 'busyPercent'>): string => (many[key] / one[key]).toFixed(1);
  console.log(
    `${manyCopies} times the checks: ${growth('seconds')} times the time, ${growth('cpuSeconds')} times the CPU, ${growth('peakMegabytes')} times the memory`,
  );
  const verdictAlone = new Map(one.checks.map(({ id, verdict }) => [originalOf(id), verdict]));
  const differing = many.checks
    .filter(({ id, verdict }) => verdict !== verdictAlone.get(originalOf(id)))
    .map(({ id, verdict }) => `${id} (${verdict})`);
  console.log(`copies with another verdict: ${differing.join('; ') || 'none'}`);
}

function originalOf(copy: string): string {
  return copy.replace(/-\d+$/, '');
}

async function runCopies(
  copies: number,
  cluster: OwnCluster,
  scratch: string,
  out: string,
): Promise<Measurement & { checks: CheckResult[] }> {
  const name = `copies-${copies}`;
  const config = await configWithCopies(copies, join(scratch, name));
  await untilQuiet(cluster);
  const measured = await measure(`node bin/relapse.js run --config ${config} --out ${join(out, name)}`, [0, 1, 3]);
  const { checks } = await readResults(join(out, name));
  const { seconds, cpuSeconds, peakMegabytes } = measured;
  const secondAttempts = checks.filter(({ firstAttempt }) => firstAttempt).length;
  console.log(
    `${checks.length} checks: ${seconds.toFixed(0)} s, ${cpuSeconds.toFixed(0)} s of CPU, ${peakMegabytes.toFixed(0)} MB, ${secondAttempts} second attempts, ${JSON.stringify(countVerdicts(checks))}`,
  );
  return { ...measured, checks };
}

async function configWithCopies(copies: number, suites: string): Promise<string> {
  for (const { id, file, fixtures = [] } of await quickChecks()) {
    const own = [`${id}.yaml`].filter((name) => existsSync(join(builtInFolders.fixtures, name)));
    await mkdir(dirname(join(suites, id)), { recursive: true });
    for (let copy = 1; copy <= copies; copy += 1) {
      const changes = { id: `${id}-${copy}`, fixtures: [...own, ...fixtures] };
      const text = `import original from ${JSON.stringify(file)};\nexport default { ...original, ...${JSON.stringify(changes)} };\n`;
      await writeFile(join(suites, `${changes.id}.check.ts`), text);
    }
  }
  const config = `${suites}.json`;
  await writeFile(
    config,
    JSON.stringify({ builtInChecks: false, folders: [{ suites, fixtures: builtInFolders.fixtures }] }),
  );
  return config;
}
