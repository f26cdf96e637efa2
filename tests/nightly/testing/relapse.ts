import { existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect } from 'vitest';
import { packagePath } from '../../../harness/base/locations.ts';
import { findChecks } from '../../../harness/catalogue/catalogue.ts';
import { summariseChecks } from '../../../harness/catalogue/summaries.ts';
import { defaultRelease } from '../../../harness/provision/releases.ts';
import { Progress } from '../../../harness/report/progress.ts';

export const invocation = { progress: new Progress(), signal: new AbortController().signal, install: true };

export const catalogue = await summariseChecks(findChecks({ folders: [], builtInChecks: true }));

/** The checks of OpenShift, and of features that the default release does not have yet. */
const beyondTheDefault =
  /^(openshift\/|pods\/(image-volume|restart-rule)-|dra\/(devices-of-one|new-slice|rule|taint-evicts)-)/;

/** The verdict of a quick check on the default release, going by what was measured there. */
export function onAPlainCluster(id: string) {
  if (beyondTheDefault.test(id)) return 'skipped';
  const { knownBugs } = catalogue.find((check) => check.id === id)!;
  return knownBugs.some(({ measured }) => measured?.split(' || ').includes(defaultRelease)) ? 'known-bug' : 'pass';
}

/** Whether no existing cluster of the default release can run it, as when it restarts something. */
export const isOutOfReach = ({ id, reason }) => beyondTheDefault.test(id) || reason.includes('cluster that it started');

export function scratchFolder() {
  return mkdtempSync(join(process.env.RELAPSE_TEST_SCRATCH ?? tmpdir(), 'test-'));
}

export function relapse(args: string[], cwd?: string) {
  return execa(process.execPath, [packagePath('bin', 'relapse.js'), ...args], { cwd, all: true, reject: false });
}

/** Starts `relapse run` with an output folder of its own. */
export function startRun(args: string[]) {
  const out = scratchFolder();
  const child = relapse(['run', ...args, '--out', out]);
  let said = '';
  child.all.on('data', (chunk) => (said += chunk));
  const results = () => {
    const file = join(out, 'results.json');
    return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : { checks: [] };
  };
  return {
    child,
    out,
    results,
    untilItSays: (text: string) => expect.poll(() => said, { timeout: 300_000 }).toContain(text),
    async ended() {
      const { exitCode, all } = await child;
      const checks = Object.fromEntries(results().checks.map((check) => [check.id, check]));
      const verdicts = Object.fromEntries(results().checks.map((check) => [check.id, check.verdict]));
      return { exitCode, output: all, out, results: results(), checks, verdicts };
    },
  };
}

export function run(args: string[]) {
  return startRun(args).ended();
}
