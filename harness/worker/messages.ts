// All that passes between the parent and its worker: a file at the start, then lines of JSON over a socket.
import type { CheckFile } from '../check/check.ts';
import type { Login } from '../kube/auth/login.ts';
import type { DeclaredBug } from '../results/declared-bugs.ts';
import type { CheckResult } from '../results/schema.ts';
import type { RunData } from '../sandbox/run-data.ts';
import type { Removal } from '../sandbox/vacate.ts';

/** Names the file that holds the `WorkerInput`. */
export const inputVariable = 'RELAPSE_WORKER_INPUT';

/** Started by `npx vitest`, a worker has no parent to hear from: it has the plan already, and reports through vitest. */
export type WorkerInput = { tasks: Task[] } & ({ socket: string } | { plan: Plan });

/** The plan comes first. Each later line answers a `log-in`, of which the worker has one open at a time. */
export type ParentMessage = Plan | LoginAnswer;

export type WorkerMessage =
  | { type: 'say'; line: string }
  | { type: 'waiting'; key: string; waitingFor: string }
  | ({ type: 'ended'; key: string } & TaskOutcome)
  // Only the parent has the terminal, which a credential plugin may need.
  | { type: 'log-in'; spent?: number }
  // An error that nothing in the worker caught.
  | { type: 'stray'; description: string };

/** One check to run once, with one of its faults or with none. */
export interface Task extends CheckFile {
  /** Names it in progress lines, and tells it from the other tasks. */
  key: string;
  faultIndex?: number;
  usesSpareNode?: boolean;
  /** Those that the config declares on this check. */
  declaredBugs?: DeclaredBug[];
  rerun: string;
  evidence: string;
}

/** What the worker can know only once there is a run. */
export interface Plan {
  run: RunData;
  parallel: number;
  secondAttempt: boolean;
  out: string;
  removal: Removal;
  /** The config has installed something, which a spare control plane would lack. */
  hasSetUp: boolean;
}

export interface TaskOutcome {
  result: CheckResult;
  /** The judgements whose signature was true though they held, or cannot be anything but true. */
  looseSignatures: string[];
  /** A second attempt will take its place, unless the run is cut short. */
  provisional?: boolean;
}

export type LoginAnswer = { login?: Login; failure?: string };
