// vitest's global set-up for `npx vitest -t ID`. It plays the parent's part, on a kept cluster.
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { EnvironmentError, InputError } from '../base/errors.ts';
import { findChecks, loadChecks } from '../catalogue/catalogue.ts';
import { loadConfig } from '../catalogue/config.ts';
import { Progress } from '../report/progress.ts';
import { inputVariable, type WorkerInput } from '../worker/messages.ts';
import { beginRun, sayLeftovers, setUpFromConfig } from './lifecycle.ts';
import { planFor, taskFor } from './plan.ts';
import { standingTarget } from './targets.ts';

export default async function openRun(project: TestProject): Promise<() => Promise<void>> {
  const invocation = { progress: new Progress(), signal: new AbortController().signal, install: false };
  const config = await loadConfig(undefined);
  const pattern = project.globalConfig.testNamePattern;
  const named = await loadChecks(findChecks(config).filter(({ id }) => pattern?.test(id) ?? true));
  const checks = named.filter(({ slow }) => pattern !== undefined || !slow);
  if (checks.length === 0) throw new InputError(`No check matches ${pattern}. See: npx relapse list`);
  const options = { config, out: join('relapse-results', 'vitest') };
  const target = await standingTarget(invocation, options);
  if (!target) throw new EnvironmentError('There is no kept cluster. Start one with: npx relapse cluster up');

  const { run, end } = await beginRun(invocation, target, options);
  await setUpFromConfig(invocation, run, config);
  const tasks = checks.map((check) => taskFor(check, `npx vitest -t ${check.id}`, config.knownBugs));
  const plan = planFor(run, tasks, options);
  const inputFile = join(plan.out, `input-${run.runId}.json`);
  await mkdir(plan.out, { recursive: true });
  await writeFile(inputFile, JSON.stringify({ tasks, plan } satisfies WorkerInput));
  process.env[inputVariable] = inputFile;
  return async () => {
    sayLeftovers(invocation, await end());
    await rm(inputFile);
  };
}
