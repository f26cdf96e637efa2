// The one file that vitest runs. It registers every task of the plan as a concurrent test, all in this worker.
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, test } from 'vitest';
import { companyOf, faultsOf } from '../author/check.ts';
import { Cluster } from '../author/cluster.ts';
import { redact } from '../base/redaction.ts';
import { loadCheck } from '../catalogue/catalogue.ts';
import { sendPromptsTo } from '../kube/auth/exec-plugin.ts';
import { failureText } from '../report/terminal.ts';
import { connected } from '../sandbox/run.ts';
import { planVariable, type Plan, type StrayMessage, type TaskOutcome, type WorkerMessage } from './plan.ts';
import { headStartMs, Scheduler } from './scheduler.ts';
import { StrayErrors } from './stray-errors.ts';
import { TaskRunner } from './task-runner.ts';
import { Turns } from './turns.ts';

const plan = JSON.parse(readFileSync(process.env[planVariable] ?? '', 'utf8')) as Plan;
const scheduler = new Scheduler(plan.parallel);
const turns = new Turns();

// With its parent killed, nobody would renew the lease or clean up after what this process went on to create.
const orphaned = (): boolean => process.kill(process.pid, 'SIGKILL');
const parent = plan.socket ? connect(plan.socket).on('error', orphaned).on('end', orphaned).resume() : undefined;
const tell = (message: WorkerMessage | StrayMessage): unknown => parent?.write(`${JSON.stringify(message)}\n`);
const strays = new StrayErrors();
if (parent) strays.listen((description) => tell({ stray: redact(description) }));
if (parent) sendPromptsTo((prompt) => tell({ line: prompt.trimEnd() }));

const say = (line: string): unknown => (parent ? tell({ line: redact(line) }) : console.warn(redact(line)));
const cluster = new Cluster(connected(plan.run, say));

const tasks = plan.tasks.toSorted((one, other) => other.seconds - one.seconds);
const othersWaitMs = headStartMs(tasks);

for (const task of tasks) {
  const { key } = task;
  const check = await loadCheck(task);
  const turn = turns.reserve(companyOf(check, faultsOf(check)[task.faultIndex ?? -1]));

  test.concurrent(key, async ({ skip }) => {
    if (task !== tasks[0]) await sleep(othersWaitMs);
    const announce = (waitingFor: string): unknown => tell({ key, waitingFor });
    const runner = new TaskRunner(cluster, check, task, plan.outFolder, announce);
    const run = (): Promise<TaskOutcome> =>
      cluster.company.including(() => strays.within(key, (crashed) => runner.run(crashed)));
    const { result } = await turn(() =>
      scheduler.schedule({ prepare: () => runner.prepare(), run }, (outcome) => {
        tell({ key, ...outcome });
        return runner.tidy({ deleteNamespace: plan.deleteNamespaces });
      }),
    );

    if (parent || result.verdict === 'pass') return;
    if (result.verdict === 'skipped') skip(`${result.reason}. ${result.remedy}`);
    if (result.verdict !== 'known-bug') throw new Error(failureText(result, plan.outFolder));
    console.warn(failureText(result, plan.outFolder));
    skip(`known bug: ${result.reason}`);
  });
}

afterAll(async () => {
  cluster.close();
  cluster.client.close();
  await new Promise<void>((resolve) => parent?.off('end', orphaned).end(resolve) ?? resolve());
});
