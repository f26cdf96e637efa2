import { decisionOn, exitCodes, type Decision } from '../../results/gate.ts';
import type { Policy } from '../../results/policy.ts';
import type { Results, Verdict } from '../../results/schema.ts';
import { missingChecks } from '../../results/verdicts.ts';

const matrixSchemaVersion = 1;

export interface MatrixColumn {
  release: string;
  results?: Results;
  problem?: string;
}

export interface MatrixRelease {
  release: string;
  /** What the API server called itself. */
  version?: string;
  /** Why the column is empty or incomplete, and what its run left in the cluster. */
  problem?: string;
}

export interface MatrixCell {
  release: string;
  /** null where the check has no result on this release. */
  verdict: Verdict | null;
  reason: string;
  subject?: string;
  repeats?: Verdict[];
}

export interface MatrixRow {
  id: string;
  rule: string;
  reports: string[];
  /** One for each release, in the same order. */
  cells: MatrixCell[];
}

export interface Matrix {
  schemaVersion: typeof matrixSchemaVersion;
  releases: MatrixRelease[];
  checks: MatrixRow[];
}

export function matrixOf(columns: MatrixColumn[]): Matrix {
  const checks = new Map(columns.flatMap(({ results }) => results?.checks ?? []).map((check) => [check.id, check]));
  return {
    schemaVersion: matrixSchemaVersion,
    releases: columns.map(headingOf),
    checks: [...checks.values()]
      .sort((a, b) => (a.id < b.id ? -1 : 1))
      .map(({ id, rule, reports }) => ({ id, rule, reports, cells: columns.map((column) => cellOf(column, id)) })),
  };
}

/** That of its worst column. */
export function matrixExitCode(columns: MatrixColumn[], policy: Policy): number {
  const outcomes = columns.map((column) => outcomeOf(column, policy));
  if (outcomes.includes('blocked')) return exitCodes.blocked;
  return exitCodes[columns.length === 0 || outcomes.includes('in-doubt') ? 'in-doubt' : 'clear'];
}

function outcomeOf({ results, problem }: MatrixColumn, policy: Policy): Decision['outcome'] {
  const outcome = results ? decisionOn(results, policy).outcome : 'in-doubt';
  return outcome === 'clear' && problem !== undefined ? 'in-doubt' : outcome;
}

function headingOf(column: MatrixColumn): MatrixRelease {
  const left = column.results?.leftovers.map((one) => `left in the cluster (relapse clean tries again): ${one}`) ?? [];
  const excluded = column.results?.excluded ? [`excluded: ${column.results.excluded.join(', ')}`] : [];
  const problem = [problemOf(column) ?? [], left, excluded].flat().join('; ') || undefined;
  return {
    release: column.release,
    ...(column.results && { version: column.results.cluster.version }),
    ...(problem !== undefined && { problem }),
  };
}

function cellOf(column: MatrixColumn, id: string): MatrixCell {
  const check = column.results?.checks.find((candidate) => candidate.id === id);
  if (!check) return { release: column.release, verdict: null, reason: problemOf(column) ?? 'not selected' };
  const { verdict, reason, subject, repeats } = check;
  return { release: column.release, verdict, reason, subject, ...(repeats && { repeats }) };
}

function problemOf({ results, problem }: MatrixColumn): string | undefined {
  if (problem !== undefined) return problem;
  if (!results) return 'there are no results';
  if (results.ended !== 'finished') return 'the run did not finish';
  if (results.shard && results.shard.total > 1)
    return `this is only shard ${results.shard.index} of ${results.shard.total}`;
  const missing = missingChecks(results);
  return missing.length > 0 ? `there is no result for ${missing.join(', ')}` : undefined;
}
