import { EnvironmentError, InputError } from '../../base/errors.ts';
import { isOfPlatform } from '../../bugs/bugs.ts';
import { upstreamRelease } from '../../bugs/releases.ts';
import { faultsOf, type LoadedCheck } from '../../check/check.ts';
import type { Invocation } from '../../provision/invocation.ts';
import { onEachCandidate } from '../../runner/each-candidate.ts';
import { sayLeftovers } from '../../runner/lifecycle.ts';
import { buildOf, type BuildOptions, type RunOptions } from '../../runner/options.ts';
import { taskFor } from '../../runner/plan.ts';
import { rerunCommand } from '../../runner/rerun-command.ts';
import type { Run } from '../../sandbox/run.ts';
import { runStages } from '../../runner/run.ts';
import { WorkerCrash } from '../../runner/worker-process.ts';
import type { Task, TaskOutcome } from '../../worker/messages.ts';
import { homeOf, type Grounds } from './grounds.ts';
import {
  faultProof,
  isLeftToFault,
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
  /** The only releases to use, each as itself or as RELEASE=BUILD. */
  on?: string[];
  sample?: number;
  seed?: string;
}

/** Tries the proofs of the selected checks. `catalogue` is where twins are looked up. */
export async function prove(
  invocation: Invocation,
  selected: LoadedCheck[],
  catalogue: LoadedCheck[],
  grounds: Grounds,
  options: ProveOptions,
): Promise<CheckProof[]> {
  const candidates = grounds.releases.map(({ name }) => name);
  const home = (check: LoadedCheck): string => homeOf(check, grounds)?.name ?? grounds.home.name;
  const isSelected = (id: string | undefined): boolean => selected.some((check) => check.id === id);
  const bugs = (options.level.includes('release') ? catalogue : [])
    .flatMap((check) => (check.knownBugs ?? []).map((bug) => ({ check, bug })))
    .filter(({ check, bug }) => isOfPlatform(bug.record) && (isSelected(check.id) || isSelected(bug.twin)))
    .filter(({ check, bug }) => !isLeftToFault(check, bug, candidates));
  const faultsToTry = ({ faults = [] }: LoadedCheck): number[] =>
    faults.flatMap(({ level }, index) => (options.level.includes(level) ? [index] : []));

  const trials = new Trials(invocation, grounds, options);
  for (const check of selected) {
    for (const index of faultsToTry(check)) trials.add(home(check), check).add(home(check), check, index);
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
        ? [faultProof(fault, plain.get(home(check)), trials.outcome(home(check), check.id, index)?.result)]
        : [],
    );
    const own = byRelease.filter(({ id }) => id === check.id).map(({ proof }) => proof);
    return summarise(check.id, [...own, ...twinProofs(check, byRelease), ...byFault], plain);
  });
}

/** A proof names a build by the release that the user gave for it. */
function requireRelease({ identity: { version, openshift = version } }: Run, named: string): void {
  if (upstreamRelease(named) && upstreamRelease(openshift) !== named)
    throw new InputError(`The build that --on gives as ${named} says that it is ${openshift}.`);
}

/** The runs that the proofs need, gathered so that each release's cluster is started once. */
class Trials {
  private readonly tasks = new Map<string, Map<string, Task>>();
  private readonly results: { release: string; task: Task; outcome: TaskOutcome }[] = [];

  constructor(
    private readonly invocation: Invocation,
    private readonly grounds: Grounds,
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
        begin: async (run) => requireRelease(run, release),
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
    const { home, releases } = this.grounds;
    return buildOf(releases.find(({ name }) => name === release) ?? home);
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
