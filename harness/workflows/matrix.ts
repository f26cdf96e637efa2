import semver from 'semver';
import { InputError, messageOf } from '../base/errors.ts';
import { findChecks } from '../catalogue/catalogue.ts';
import { selectChecks } from '../catalogue/selection.ts';
import type { Invocation } from '../provision/invocation.ts';
import type { MatrixColumn } from '../results/matrix.ts';
import type { Results } from '../results/schema.ts';
import { runChecks } from '../run/conformance.ts';
import type { RunOptions } from '../run/options.ts';
import { readResults } from '../run/results-file.ts';
import { onEachRelease } from './each-release.ts';

export interface MatrixOptions extends RunOptions {
  filter?: string[];
  /** Run nothing, and read the results that are in each release's folder. */
  collect?: boolean;
}

export async function matrixColumns(
  invocation: Invocation,
  releases: string[],
  options: MatrixOptions,
): Promise<MatrixColumn[]> {
  const { config, collect, filter = [], slow = false } = options;
  const checks = collect ? [] : await selectChecks(findChecks(config), filter, slow);
  const done = await onEachRelease(invocation, releases, options, (onRelease) =>
    collect ? collected(onRelease.kubernetes, onRelease.out) : runChecks(invocation, checks, onRelease),
  );
  return done.map((one) =>
    'error' in one
      ? { release: one.release, problem: messageOf(one.error) }
      : { release: one.release, results: one.outcome },
  );
}

async function collected(release: string, folder: string): Promise<Results> {
  const results = await readResults(folder);
  const { version } = results.cluster;
  if (semver.coerce(version)?.version !== release) throw new InputError(`${folder} holds results from ${version}.`);
  return results;
}
