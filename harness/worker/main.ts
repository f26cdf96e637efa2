// The one file that vitest runs. It registers every task as a concurrent test, all in this worker.
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { afterAll, test } from 'vitest';
import { EnvironmentError } from '../base/errors.ts';
import { redact } from '../base/redaction.ts';
import { loadCheck } from '../catalogue/catalogue.ts';
import type { LoadedCheck } from '../check/check.ts';
import { Cluster } from '../check/cluster.ts';
import type { LogIn } from '../kube/auth/login.ts';
import { KubeClient } from '../kube/client.ts';
import { failureText } from '../report/terminal.ts';
import { connected } from '../sandbox/run.ts';
import { Attempts } from './attempts.ts';
import {
  inputVariable,
  type LoginAnswer,
  type Plan,
  type Task,
  type WorkerInput,
  type WorkerMessage,
} from './messages.ts';
import { StrayErrors } from './stray-errors.ts';

const input = JSON.parse(readFileSync(process.env[inputVariable] ?? '', 'utf8')) as WorkerInput;

// With its parent killed, nobody would renew the lease or clean up after what this process went on to create.
const orphaned = (): boolean => process.kill(process.pid, 'SIGKILL');
const parent = 'socket' in input ? connect(input.socket).on('error', orphaned).on('end', orphaned) : undefined;
const lines = parent && createInterface(parent)[Symbol.asyncIterator]();
const hear = async <T>(): Promise<T> => JSON.parse(String((await lines?.next())?.value)) as T;
const tell = (message: WorkerMessage): unknown => parent?.write(`${JSON.stringify(message)}\n`);
const strays = new StrayErrors();
if (parent) strays.listen((description) => tell({ type: 'stray', description: redact(description) }));

const borrowLogin: LogIn = async (spent) => {
  tell({ type: 'log-in', spent });
  const { login, failure } = await hear<LoginAnswer>();
  if (!login) throw new EnvironmentError(failure);
  return login;
};

const checks = new Map<Task, LoadedCheck>();
for (const task of input.tasks) checks.set(task, await loadCheck(task));
const plan = 'plan' in input ? input.plan : await hear<Plan>();

const say = (line: string): unknown =>
  parent ? tell({ type: 'say', line: redact(line) }) : console.warn(redact(line));
const client = new KubeClient(plan.run.target.access, {}, parent && borrowLogin);
const cluster = new Cluster(connected(plan.run, say, client));

const attempts = new Attempts(plan, cluster, strays, tell);

for (const [task, check] of checks) {
  const run = attempts.enter(check, task);

  test.concurrent(task.key, async ({ skip }) => {
    const { result } = await run();

    if (parent || result.verdict === 'pass') return;
    if (result.verdict === 'skipped') skip(`${result.reason}. ${result.remedy}`);
    if (result.verdict !== 'known-bug') throw new Error(failureText(result, plan.out));
    console.warn(failureText(result, plan.out));
    skip(`known bug: ${result.reason}`);
  });
}

afterAll(async () => {
  await attempts.close();
  cluster.client.close();
  await new Promise<void>((resolve) => parent?.off('end', orphaned).end(resolve) ?? resolve());
});
