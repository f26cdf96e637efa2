import { isDeepStrictEqual } from 'node:util';
import { InputError, messageOf } from '../base/errors.ts';
import { upstreamRelease } from '../bugs/releases.ts';
import { isTaken } from '../output/own-files.ts';
import { readResults } from '../output/results-file.ts';
import { readBinaries } from '../provision/images/binaries.ts';
import type { Invocation } from '../provision/invocation.ts';
import type { Results } from '../results/schema.ts';
import { folderOf, type Candidate } from './candidates.ts';
import { buildOf, type RunOptions } from './options.ts';

type Done<T> = { name: string } & ({ outcome: T } | { error: unknown });

/** Lies beside the results of a release that a later matrix could not run. The next run there removes it. */
export const outdatedName = 'OUTDATED.txt';

/** Does the work on one release or build after another, each with a folder of its own. One that fails spares the rest. */
export async function onEachCandidate<T>(
  { progress, signal }: Invocation,
  candidates: Candidate[],
  options: RunOptions,
  work: (options: RunOptions, candidate: Candidate) => Promise<T>,
): Promise<Done<T>[]> {
  const done: Done<T>[] = [];
  for (const candidate of candidates) {
    const { name } = candidate;
    try {
      signal.throwIfAborted();
      const out = folderOf(options.out, candidate);
      done.push({ name, outcome: await work({ ...options, ...buildOf(candidate), out }, candidate) });
    } catch (error) {
      progress.say(`${name}: ${messageOf(error)}`);
      done.push({ name, error });
    }
  }
  return done;
}

/** A candidate's results from an earlier run. Refuses those of another build. */
export async function collected(
  { progress }: Invocation,
  { name, kubernetes, nodeImage, kubernetesBinaries, microshiftBinaries }: Candidate,
  folder: string,
): Promise<Results> {
  const results = await readResults(folder);
  const { version, digests } = results.cluster;
  if (kubernetes && upstreamRelease(version) !== kubernetes)
    throw new InputError(`${folder} holds results from ${version}.`);
  const programs = kubernetesBinaries ?? microshiftBinaries;
  const isOfThisBuild =
    (!kubernetes || !digests) &&
    (!nodeImage || nodeImage === results.cluster.nodeImage) &&
    (!programs ||
      isDeepStrictEqual(
        digests,
        (await readBinaries(programs, microshiftBinaries ? 'microshift' : 'kubernetes')).digests,
      ));
  if (!isOfThisBuild)
    throw new InputError(`${folder} holds results from another build: ${results.cluster.nodeImage ?? version}.`);
  const origin = `run ${results.runId}, started at ${results.startedAt}`;
  if (isTaken(folder, outdatedName)) {
    const remedy = `Run it again, or remove ${outdatedName} there to use them.`;
    throw new InputError(`${folder} holds the results of ${origin}, and a later matrix could not run it. ${remedy}`);
  }
  progress.say(`${name}: the results of ${origin}`);
  return results;
}
