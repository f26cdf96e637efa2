import { resolve } from 'node:path';
import type { Check, CheckFile } from '../check/check.ts';
import type { DeclaredBug } from '../results/declared-bugs.ts';
import { dataOf, type Run } from '../sandbox/run.ts';
import type { Plan, Task } from '../worker/messages.ts';
import type { RunOptions } from './options.ts';

/** Each holds a few watches and may hold a few pods. The pace, not this, is what usually holds a check back. */
const defaultParallel = 100;

/** Up to about this many checks leave fewer idle pods than kind's two nodes hold, which is 220. */
const checksThatFit = 50;

export function taskFor(check: CheckFile & Pick<Check, 'spare'>, rerun: string, bugs: DeclaredBug[] = []): Task {
  const { id, file, fixturesFolder, suitesFolders } = check;
  const declaredBugs = bugs.filter((bug) => bug.check === id);
  return {
    id,
    file,
    fixturesFolder,
    suitesFolders,
    key: id,
    rerun,
    evidence: `evidence/${id}`,
    declaredBugs,
    usesSpareNode: check.spare === 'node',
  };
}

export function planFor(run: Run, tasks: Task[], options: RunOptions): Plan {
  const { parallel = defaultParallel, secondAttempt = true, out } = options;
  // Deleting a namespace costs the cluster more than most checks do.
  const removal = run.target.disposable ? (tasks.length > checksThatFit ? 'pods' : 'nothing') : 'namespace';
  return {
    run: dataOf(run),
    parallel,
    secondAttempt,
    out: resolve(out),
    removal,
    hasSetUp: options.config.setUp !== undefined,
  };
}
