import { messageOf } from '../../base/errors.ts';
import { findChecks } from '../../catalogue/catalogue.ts';
import { selectSummaries, withoutExcluded } from '../../catalogue/selection.ts';
import { checkOutputFolder } from '../../output/output-folder.ts';
import { writeOwn } from '../../output/own-files.ts';
import { readResults } from '../../output/results-file.ts';
import type { Invocation } from '../../provision/invocation.ts';
import type { Gate } from '../../results/gate.ts';
import type { Results } from '../../results/schema.ts';
import { folderOf, type Candidate } from '../../runner/candidates.ts';
import { collected, onEachCandidate, outdatedName } from '../../runner/each-candidate.ts';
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

export async function matrixColumns(
  invocation: Invocation,
  candidates: Candidate[],
  options: MatrixOptions,
  gate: Gate,
): Promise<MatrixColumn[]> {
  const { config, collect, filter = [], slow = false } = options;
  const toRun = candidates.filter(({ stored }) => !collect && !stored);
  const catalogue = toRun.length > 0 ? findChecks(config) : undefined;
  const exclusions = [...config.exclude, ...(options.exclude ?? [])];
  const { checks = [], excluded = [] } = catalogue
    ? await withoutExcluded(await selectSummaries(catalogue, filter, slow), exclusions, catalogue)
    : {};
  for (const candidate of toRun) await checkOutputFolder(folderOf(options.out, candidate));
  // Stored results are read first, since a run may be about to replace them.
  const inOrder = [...candidates.filter((candidate) => !toRun.includes(candidate)), ...toRun];
  const outcomes = await onEachCandidate(invocation, inOrder, options, (its, candidate) =>
    toRun.includes(candidate)
      ? runChecks(invocation, its, { checks, excluded, gate })
      : collected(invocation, candidate, candidate.stored ?? its.out),
  );
  const done = candidates.flatMap(({ name }) => outcomes.filter((one) => one.name === name));
  return done.map((one) =>
    'error' in one ? { release: one.name, problem: messageOf(one.error) } : { release: one.name, results: one.outcome },
  );
}

/** Those of the columns that need no run. One that cannot be read is reported later, in its column. */
export async function storedResults(candidates: Candidate[], { collect, out }: MatrixOptions): Promise<Results[]> {
  const folders = candidates.flatMap((candidate) => candidate.stored ?? (collect ? folderOf(out, candidate) : []));
  return (await Promise.all(folders.map((folder) => readResults(folder).catch(() => [])))).flat();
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
