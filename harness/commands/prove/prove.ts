import { EnvironmentError } from '../../base/errors.ts';
import { isOfKubernetes } from '../../bugs/bugs.ts';
import { faultsOf, type LoadedCheck } from '../../check/check.ts';
import type { Invocation } from '../../provision/invocation.ts';
import { defaultRelease, releases } from '../../provision/releases.ts';
import { onEachCandidate } from '../../runner/each-candidate.ts';
import { sayLeftovers } from '../../runner/lifecycle.ts';
import { buildOf, type BuildOptions, type RunOptions } from '../../runner/options.ts';
import { taskFor } from '../../runner/plan.ts';
import { rerunCommand } from '../../runner/rerun-command.ts';
import { runStages } from '../../runner/run.ts';
import { WorkerCrash } from '../../runner/worker-process.ts';
import type { Task, TaskOutcome } from '../../worker/messages.ts';
import {
  faultProof,
  releaseProof,
  releasesFor,
  summarise,
  twinProofs,
  withSignatureTried,
  type CheckProof,
  type ProofLevel,
  type ResultsByRelease,
} from './rules.ts';

export interface ProveOptions extends RunOptions {
  level: readonly ProofLevel[];
  /** The only releases to use. */
  on?: string[];
  sample?: number;
  seed?: string;
}

/** These three between them show most measured bugs, so preferring them keeps the number of clusters down. */
const preferredReleases = [defaultRelease, '1.32.2', '1.29.4'];

const ownBuild = 'your-build';

function hasOwnBuild({ nodeImage, kubernetesBinaries, microshiftBinaries }: BuildOptions): boolean {
  return Boolean(nodeImage ?? kubernetesBinaries ?? microshiftBinaries);
}

/** Tries the proofs of the selected checks. `catalogue` is where twins are looked up. */
export async function prove(
  invocation: Invocation,
  selected: LoadedCheck[],
  catalogue: LoadedCheck[],
  options: ProveOptions,
): Promise<CheckProof[]> {
  const release = options.kubernetes ?? options.on?.[0] ?? defaultRelease;
  // Faults are tried on the user's build, if there is one. What a release has, only that release can show.
  const home = hasOwnBuild(options) ? ownBuild : release;
  const packaged = releases.filter((release) => release.packaged).map(({ version }) => version);
  const candidates = options.on ?? [...new Set([release, ...preferredReleases, ...packaged])];
  const isSelected = (id: string | undefined): boolean => selected.some((check) => check.id === id);
  const bugs = (options.level.includes('release') ? catalogue : [])
    .flatMap((check) => (check.knownBugs ?? []).map((bug) => ({ check, bug })))
    .filter(({ check, bug }) => isOfKubernetes(bug.record) && (isSelected(check.id) || isSelected(bug.twin)));
  const faultsToTry = ({ faults = [] }: LoadedCheck): number[] =>
    faults.flatMap(({ level }, index) => (options.level.includes(level) ? [index] : []));

  const trials = new Trials(invocation, options);
  for (const check of selected) {
    for (const index of faultsToTry(check)) trials.add(home, check).add(home, check, index);
  }
  for (const { check, bug } of bugs) {
    const { red, green } = releasesFor(bug, candidates);
    const greenCheck = bug.twin ? catalogue.find(({ id }) => id === bug.twin) : check;
    if (!red || !green || !greenCheck) continue;
    trials.add(red, check).add(green, greenCheck);
    if (bug.lookalike) trials.add(red, check, faultsOf(check).indexOf(bug.lookalike));
  }
  await trials.run();

  const byRelease = bugs.map(({ check, bug }) => {
    const { id } = check;
    const { red, green } = releasesFor(bug, candidates);
    const proof = releaseProof(bug, candidates, trials.plain(id), bug.twin ? trials.plain(bug.twin) : undefined);
    const trial = {
      lookalike: bug.lookalike && trials.outcome(red, id, faultsOf(check).indexOf(bug.lookalike))?.result,
      looseSignatures: [trials.outcome(green, bug.twin ?? id), trials.outcome(red, id)].flatMap(
        (one) => one?.looseSignatures ?? [],
      ),
    };
    return { id, bug, proof: withSignatureTried(proof, bug, trial) };
  });
  return selected.map((check) => {
    const plain = trials.plain(check.id);
    const byFault = (check.faults ?? []).flatMap((fault, index) =>
      faultsToTry(check).includes(index)
        ? [faultProof(fault, plain.get(home), trials.outcome(home, check.id, index)?.result)]
        : [],
    );
    const own = byRelease.filter(({ id }) => id === check.id).map(({ proof }) => proof);
    return summarise(check.id, [...own, ...twinProofs(check, byRelease), ...byFault], plain);
  });
}

/** The runs that the proofs need, gathered so that each release's cluster is started once. */
class Trials {
  private readonly tasks = new Map<string, Map<string, Task>>();
  private readonly results: { release: string; task: Task; outcome: TaskOutcome }[] = [];

  constructor(
    private readonly invocation: Invocation,
    private readonly options: ProveOptions,
  ) {}

  add(release: string, check: LoadedCheck, faultIndex?: number): this {
    const task = taskFor(check, rerunCommand(check, { ...this.options, ...this.buildOf(release) }));
    if (faultIndex !== undefined) {
      const key = `${check.id} [${faultsOf(check)[faultIndex]?.name}]`;
      Object.assign(task, { key, faultIndex, evidence: `${task.evidence}/fault-${faultIndex + 1}` });
    }
    this.tasks.set(release, (this.tasks.get(release) ?? new Map<string, Task>()).set(task.key, task));
    return this;
  }

  async run(): Promise<void> {
    const { invocation } = this;
    const candidates = [...this.tasks.keys()].map((name) => ({ name, ...this.buildOf(name) }));
    const done = await onEachCandidate(invocation, candidates, this.options, (options, { name: release }) =>
      runStages(invocation, options, [[...(this.tasks.get(release)?.values() ?? [])]], {
        add: (task, outcome) => outcome.provisional || this.results.push({ release, task, outcome }),
        addLeftovers: (leftovers) => sayLeftovers(invocation, leftovers),
      }),
    );
    invocation.signal.throwIfAborted();
    // After a crash, or with nothing tried, there is no outcome to put in the place of the earlier one.
    const isFatal = (error: unknown): boolean => error instanceof WorkerCrash || this.results.length === 0;
    for (const one of done) if ('error' in one && isFatal(one.error)) throw one.error;
    // Where a cluster could not be had, the proofs that needed it fail, and the others still stand.
    for (const one of done) if ('error' in one && !(one.error instanceof EnvironmentError)) throw one.error;
  }

  private buildOf(release: string): BuildOptions {
    return buildOf(release === ownBuild ? { ...this.options, kubernetes: undefined } : { kubernetes: release });
  }

  plain(id: string): ResultsByRelease {
    const runs = this.results.filter(({ task }) => task.id === id && task.faultIndex === undefined);
    return new Map(runs.map(({ release, outcome }) => [release, outcome.result]));
  }

  outcome(on: string | undefined, id: string, faultIndex?: number): TaskOutcome | undefined {
    const isIt = ({ release, task }: { release: string; task: Task }): boolean =>
      release === on && task.id === id && task.faultIndex === faultIndex;
    return this.results.find(isIt)?.outcome;
  }
}
