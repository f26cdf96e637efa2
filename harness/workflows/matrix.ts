import { join } from 'node:path';
import semver from 'semver';
import { InputError, messageOf } from '../base/errors.ts';
import { findChecks } from '../catalogue/catalogue.ts';
import { selectChecks } from '../catalogue/selection.ts';
import type { Invocation } from '../provision/invocation.ts';
import type { MatrixColumn } from '../results/matrix.ts';
import type { Results } from '../results/schema.ts';
import { runChecks } from '../run/conformance.ts';
import { earlierOutput } from '../run/earlier-output.ts';
import type { RunOptions } from '../run/options.ts';
import { checkOutputFolder } from '../run/output-folder.ts';
import { claim, isTaken, listedFiles, writeOwn } from '../run/own-files.ts';
import { readResults } from '../run/results-file.ts';
import { onEachRelease } from './each-release.ts';

export interface MatrixOptions extends RunOptions {
  filter?: string[];
  /** Run nothing, and read the results that are in each release's folder. */
  collect?: boolean;
}

/** Lies beside the results of a release that a later matrix could not run. The next run there removes it. */
const outdatedName = 'OUTDATED.txt';

export async function matrixColumns(
  invocation: Invocation,
  releases: string[],
  options: MatrixOptions,
): Promise<MatrixColumn[]> {
  const { config, collect, filter = [], slow = false } = options;
  const checks = collect ? [] : await selectChecks(findChecks(config), filter, slow);
  for (const release of collect ? [] : releases) await checkOutputFolder(join(options.out, release));
  const done = await onEachRelease(invocation, releases, options, (onRelease) =>
    collect ? collected(invocation, onRelease.kubernetes, onRelease.out) : runChecks(invocation, checks, onRelease),
  );
  return done.map((one) =>
    'error' in one
      ? { release: one.release, problem: messageOf(one.error) }
      : { release: one.release, results: one.outcome },
  );
}

async function collected({ progress }: Invocation, release: string, folder: string): Promise<Results> {
  const results = await readResults(folder);
  const { version } = results.cluster;
  if (semver.coerce(version)?.version !== release) throw new InputError(`${folder} holds results from ${version}.`);
  const origin = `run ${results.runId}, started at ${results.startedAt}`;
  if (isTaken(folder, outdatedName)) {
    const remedy = `Run it again, or remove ${outdatedName} there to use them.`;
    throw new InputError(`${folder} holds the results of ${origin}, and a later matrix could not run it. ${remedy}`);
  }
  progress.say(`${release}: the results of ${origin}`);
  return results;
}

/** Earlier results stay where a release gave no new ones, but `--collect` must not put them beside the new. */
export async function markOutdated(out: string, columns: MatrixColumn[], began: Date): Promise<void> {
  for (const { release, problem } of columns.filter(({ results }) => !results)) {
    const folder = join(out, release);
    const earlier = await readResults(folder).catch(() => undefined);
    if (!earlier || new Date(earlier.startedAt) >= began) continue;
    if (!listedFiles(folder)) claim(folder, await earlierOutput(folder));
    const text = `These results are older than the matrix of ${began.toISOString()}, which could not run ${release}`;
    writeOwn(folder, outdatedName, `${text}: ${problem}\n`);
  }
}
