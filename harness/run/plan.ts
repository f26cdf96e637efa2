import type { CheckFile } from '../catalogue/catalogue.ts';
import type { LoadedCheck } from '../check/check.ts';
import type { RunSettings } from '../check/run-context.ts';
import type { CheckResult } from '../results/schema.ts';

/** One check to run once, with one of its faults or with none. */
export interface Task extends CheckFile {
  /** Names it in progress lines, and tells it from the other tasks. */
  key: string;
  seconds: number;
  faultIndex?: number;
  rerun: string;
  evidence: string;
}

/** All that the worker needs to know. */
export interface Plan {
  settings: RunSettings;
  tasks: Task[];
  parallel: number;
  outFolder: string;
  /** Whether to delete each check's namespace when it ends. */
  deleteNamespaces: boolean;
  /** Where the parent listens. With none, the worker was started by `npx vitest` and reports through vitest. */
  socket?: string;
}

export type WorkerMessage = { key: string; waitingFor: string } | { key: string; result: CheckResult };

export const planVariable = 'RELAPSE_PLAN';

export function taskFor({ id, file, fixturesFolder, seconds }: LoadedCheck, rerun: string): Task {
  return { id, file, fixturesFolder, seconds, key: id, rerun, evidence: `evidence/${id}` };
}
