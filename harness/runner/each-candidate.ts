import { messageOf } from '../base/errors.ts';
import type { Invocation } from '../provision/invocation.ts';
import { folderOf, type Candidate } from './candidates.ts';
import type { RunOptions } from './options.ts';

export type OnRelease<T> = { release: string } & ({ outcome: T } | { error: unknown });

/** Does the work on one release or build after another, each with a folder of its own. One that fails spares the rest. */
export async function onEachRelease<T>(
  { progress, signal }: Invocation,
  candidates: Candidate[],
  options: RunOptions,
  work: (options: RunOptions, candidate: Candidate) => Promise<T>,
): Promise<OnRelease<T>[]> {
  const done: OnRelease<T>[] = [];
  for (const candidate of candidates) {
    const { name: release, kubernetes, nodeImage, kubernetesBinaries, microshiftBinaries } = candidate;
    try {
      signal.throwIfAborted();
      const out = folderOf(options.out, candidate);
      done.push({
        release,
        outcome: await work(
          { ...options, kubernetes, nodeImage, kubernetesBinaries, microshiftBinaries, out },
          candidate,
        ),
      });
    } catch (error) {
      progress.say(`${release}: ${messageOf(error)}`);
      done.push({ release, error });
    }
  }
  return done;
}
