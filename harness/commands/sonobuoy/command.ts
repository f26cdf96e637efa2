import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { execa } from 'execa';
import { InputError } from '../../base/errors.ts';
import { toYaml } from '../../base/kubectl-yaml.ts';
import { packagePath } from '../../base/locations.ts';
import { succeeds } from '../../base/programs.ts';
import { writeWhole } from '../../output/own-files.ts';
import { readResults } from '../../output/results-file.ts';
import type { Results } from '../../results/schema.ts';
import { defaultOut, subcommand } from '../flags.ts';
import { interruption } from '../interruption.ts';
import { sonobuoyProgress, sonobuoyResults } from './formats.ts';

/** The plugin's `result-files` names it. Otherwise Sonobuoy would take the evidence's YAML for results too. */
const resultsName = 'relapse-sonobuoy.yaml';

/** `sonobuoy status` is itself only refreshed every five seconds. */
const progressMs = 5000;

export function addSonobuoy(program: Command): void {
  const description = 'be a Sonobuoy plugin: run --in-cluster with these arguments, and hand the results over';
  subcommand(program, 'sonobuoy [argument...]', description, 'relapse sonobuoy --slow --registry mirror.example.com')
    .allowUnknownOption()
    .action(runAsPlugin);
}

/** The run is a process of its own, so that Sonobuoy gets an answer however it ends, a misspelt flag included. */
async function runAsPlugin(args: string[]): Promise<void> {
  const shared = process.env.SONOBUOY_RESULTS_DIR;
  if (!shared) {
    throw new InputError('SONOBUOY_RESULTS_DIR is not set, so this is no Sonobuoy pod. Use: relapse run --in-cluster');
  }
  const handed = resolve(shared, 'kube-relapse');
  const out = join(handed, defaultOut);
  const resultsSoFar = (): Promise<Results | undefined> => readResults(out).catch(() => undefined);

  const timer = setInterval(() => void resultsSoFar().then(tellProgress), progressMs);
  const command = [packagePath('bin', 'relapse.js'), 'run', '--in-cluster', ...args, '--out', out];
  const { exitCode, stderr, signal } = await execa(process.execPath, command, {
    stdio: ['ignore', 'inherit', ['inherit', 'pipe']],
    // The run says that it is cleaning up, and takes as long as that needs.
    cancelSignal: interruption.listen(() => undefined),
    forceKillAfterDelay: false,
    reject: false,
  });
  clearInterval(timer);

  const results = await resultsSoFar();
  await tellProgress(results);
  const complaint = signal ? `Killed by ${signal}. If the pod ran out of memory, raise its limit.` : stderr;
  writeWhole(join(handed, resultsName), toYaml(sonobuoyResults({ results, exitCode, complaint })));
  writeWhole(resolve(shared, 'done'), handed);
  process.exitCode = exitCode ?? 3;
}

/** An update that is lost changes no result, and the next makes up for it. */
async function tellProgress(results: Results | undefined): Promise<void> {
  const port = process.env.SONOBUOY_PROGRESS_PORT;
  if (!results || !port) return;
  await succeeds(
    fetch(`http://127.0.0.1:${port}/progress`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(sonobuoyProgress(results)),
      signal: AbortSignal.timeout(progressMs),
    }),
  );
}
