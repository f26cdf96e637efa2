import { join } from 'node:path';
import { messageOf } from '../base/errors.ts';
import type { Invocation } from '../provision/invocation.ts';
import type { RunOptions } from '../run/options.ts';

export type OnRelease<T> = { release: string } & ({ outcome: T } | { error: unknown });

/** Does the work on one release after another, each with a folder of its own. One that fails spares the rest. */
export async function onEachRelease<T>(
  { progress, signal }: Invocation,
  releases: string[],
  options: RunOptions,
  work: (options: RunOptions & { kubernetes: string }) => Promise<T>,
): Promise<OnRelease<T>[]> {
  const done: OnRelease<T>[] = [];
  for (const release of releases) {
    try {
      signal.throwIfAborted();
      done.push({ release, outcome: await work({ ...options, kubernetes: release, out: join(options.out, release) }) });
    } catch (error) {
      progress.say(`${release}: ${messageOf(error)}`);
      done.push({ release, error });
    }
  }
  return done;
}
