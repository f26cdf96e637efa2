import { resolve } from 'node:path';
import type { CheckFile, Runnable } from '../catalogue/catalogue.ts';
import type { LogIn, Login } from '../kube/auth/login.ts';
import type { DeclaredBug } from '../results/declared-bugs.ts';
import type { CheckResult } from '../results/schema.ts';
import type { RunOptions } from '../runner/options.ts';
import type { RunData } from '../sandbox/run-data.ts';
import { dataOf, type Run } from '../sandbox/run.ts';
import type { Removal } from '../sandbox/vacate.ts';

/** One check to run once, with one of its faults or with none. */
export interface Task extends CheckFile {
  /** Names it in progress lines, and tells it from the other tasks. */
  key: string;
  seconds: number;
  faultIndex?: number;
  /** Those that the config declares on this check. */
  declaredBugs?: DeclaredBug[];
  rerun: string;
  evidence: string;
}

/**
 * What the worker starts with: its tasks, and the socket on which the parent will send the plan and hear the results.
 * Started by `npx vitest`, it has the plan already and reports through vitest.
 */
export type Briefing = { tasks: Task[] } & ({ socket: string } | { plan: Plan });

/** What the worker can know only once there is a run. */
export interface Plan {
  run: RunData;
  parallel: number;
  secondAttempt: boolean;
  outFolder: string;
  removal: Removal;
  /** Stays with the parent, which has the terminal, and answers the worker's `LoginRequest`s. */
  lendLogin?: LogIn;
}

export interface TaskOutcome {
  result: CheckResult;
  /** The judgements whose signature was true though they held, or cannot be anything but true. */
  looseSignatures: string[];
  /** A second attempt will take its place, unless the run is cut short. */
  provisional?: boolean;
}

export type WorkerMessage = { line: string } | ({ key: string } & ({ waitingFor: string } | TaskOutcome));

/** Describes an error that nothing in the worker caught. */
export interface StrayMessage {
  stray: string;
}

/** The worker has one open at a time, and the parent's next line answers it. */
export interface LoginRequest {
  logIn: { spent?: number };
}

export type LoginAnswer = { login?: Login; failure?: string };

export const briefingVariable = 'RELAPSE_BRIEFING';

export function taskFor(
  { id, file, fixturesFolder, suitesFolders, seconds }: Runnable,
  rerun: string,
  bugs: DeclaredBug[] = [],
): Task {
  const declaredBugs = bugs.filter(({ check }) => check === id);
  return { id, file, fixturesFolder, suitesFolders, seconds, key: id, rerun, evidence: `evidence/${id}`, declaredBugs };
}

/** Each holds a few watches and may hold a few pods. The pace, not this, is what usually holds a check back. */
const mostAtOnce = 100;

/** Up to about this many checks leave fewer idle pods than kind's two nodes hold, which is 220. */
const checksThatFit = 50;

export function planFor(
  run: Run,
  tasks: Task[],
  { parallel = mostAtOnce, secondAttempt = true, out }: RunOptions,
): Plan {
  return {
    run: dataOf(run),
    lendLogin: run.client.connection.lendLogin,
    parallel,
    secondAttempt,
    outFolder: resolve(out),
    // Deleting a namespace costs the cluster more than most checks do.
    removal: run.target.disposable ? (tasks.length > checksThatFit ? 'pods' : 'nothing') : 'namespace',
  };
}
