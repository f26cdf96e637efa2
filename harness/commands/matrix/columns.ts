import { isDeepStrictEqual } from 'node:util';
import { InputError, messageOf } from '../../base/errors.ts';
import { upstreamRelease } from '../../bugs/releases.ts';
import { findChecks } from '../../catalogue/catalogue.ts';
import { selectToRun, withoutExcluded } from '../../catalogue/selection.ts';
import { checkOutputFolder } from '../../output/output-folder.ts';
import { isTaken, writeOwn } from '../../output/own-files.ts';
import { readResults } from '../../output/results-file.ts';
import { readBinaries } from '../../provision/images/binaries.ts';
import type { Invocation } from '../../provision/invocation.ts';
import type { Results } from '../../results/schema.ts';
import { folderOf, type Candidate } from '../../runner/candidates.ts';
import { onEachRelease } from '../../runner/each-candidate.ts';
import type { RunOptions } from '../../runner/options.ts';
import { runChecks } from '../../runner/run.ts';
import type { MatrixColumn } from './table.ts';

export interface MatrixOptions extends RunOptions {
  filter?: string[];
  /** Run nothing, and read the results that are in each release's folder. */
  collect?: boolean;
  /** The file to which what was seen of each bug is added. */
  measurements?: string;
}

/** Lies beside the results of a release that a later matrix could not run. The next run there removes it. */
const outdatedName = 'OUTDATED.txt';

export async function matrixColumns(
  invocation: Invocation,
  candidates: Candidate[],
  options: MatrixOptions,
): Promise<MatrixColumn[]> {
  const { config, collect, filter = [], slow = false } = options;
  const toRun = candidates.filter(({ stored }) => !collect && !stored);
  const catalogue = toRun.length > 0 ? findChecks(config) : undefined;
  const exclusions = [...config.exclude, ...(options.exclude ?? [])];
  const { checks = [], excluded = [] } = catalogue
    ? await withoutExcluded(await selectToRun(catalogue, filter, slow), exclusions, catalogue)
    : {};
  for (const candidate of toRun) await checkOutputFolder(folderOf(options.out, candidate));
  // Stored results are read first, since a run may be about to replace them.
  const inTurn = [...candidates.filter((candidate) => !toRun.includes(candidate)), ...toRun];
  const outcomes = await onEachRelease(invocation, inTurn, options, (onRelease, candidate) =>
    toRun.includes(candidate)
      ? runChecks(invocation, checks, { ...onRelease, excluded })
      : collected(invocation, candidate, candidate.stored ?? onRelease.out),
  );
  const done = candidates.flatMap(({ name }) => outcomes.filter(({ release }) => release === name));
  return done.map((one) =>
    'error' in one
      ? { release: one.release, problem: messageOf(one.error) }
      : { release: one.release, results: one.outcome },
  );
}

/** Those of the columns that need no run. One that cannot be read is reported later, in its column. */
export async function storedResults(candidates: Candidate[], { collect, out }: MatrixOptions): Promise<Results[]> {
  const folders = candidates.flatMap((candidate) => candidate.stored ?? (collect ? folderOf(out, candidate) : []));
  return (await Promise.all(folders.map((folder) => readResults(folder).catch(() => [])))).flat();
}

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

/** Earlier results stay where a release gave no new ones, but `--collect` must not put them beside the new. */
export async function markOutdated(out: string, columns: MatrixColumn[], began: Date): Promise<void> {
  for (const { release, problem } of columns.filter(({ results }) => !results)) {
    const folder = folderOf(out, { name: release });
    const earlier = await readResults(folder).catch(() => undefined);
    if (!earlier || new Date(earlier.startedAt) >= began) continue;
    const text = `These results are older than the matrix of ${began.toISOString()}, which could not run ${release}`;
    writeOwn(folder, outdatedName, `${text}: ${problem}\n`);
  }
}
