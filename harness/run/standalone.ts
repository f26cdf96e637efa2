// vitest's global set-up for `npx vitest -t ID`. It plays the parent's part, on a kept cluster.
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { TestProject } from 'vitest/node';
import { findChecks, loadChecks } from '../catalogue/catalogue.ts';
import { loadConfig } from '../catalogue/config.ts';
import { Progress } from '../report/progress.ts';
import { EnvironmentError, InputError } from '../results/errors.ts';
import { defaultParallel } from './batch.ts';
import { planVariable, taskFor, type Plan } from './plan.ts';
import { Session } from './session.ts';
import { standingTarget } from './venue.ts';

export default async function openRun(project: TestProject): Promise<() => Promise<void>> {
  const setup = { progress: new Progress(), signal: new AbortController().signal, mayInstall: false };
  const config = await loadConfig(undefined);
  const pattern = project.globalConfig.testNamePattern;
  const named = await loadChecks(findChecks(config).filter(({ id }) => pattern?.test(id) ?? true));
  const checks = named.filter(({ slow }) => pattern !== undefined || !slow);
  if (checks.length === 0) throw new InputError(`No check matches ${pattern}. See: npx relapse list`);
  const target = await standingTarget(setup, {}, config);
  if (!target) throw new EnvironmentError('There is no kept cluster. Start one with: npx relapse cluster up');

  const session = await Session.open(setup, { target, disposable: false }, {});
  await session.setUp(config);
  const outFolder = resolve('relapse-results', 'vitest');
  const tasks = checks.map((check) => taskFor(check, `npx vitest -t ${check.id}`));
  const plan: Plan = {
    settings: session.settings,
    tasks,
    parallel: defaultParallel,
    outFolder,
    deleteNamespaces: true,
  };
  const planFile = join(outFolder, `plan-${session.settings.runId}.json`);
  await mkdir(outFolder, { recursive: true });
  await writeFile(planFile, JSON.stringify(plan));
  process.env[planVariable] = planFile;
  return async () => {
    for (const leftover of await session.close()) setup.progress.say(`Left over: ${leftover}`);
    await rm(planFile);
  };
}
