import { suiteVersion } from '../base/suite-version.ts';
import type { CheckSummary } from '../catalogue/summaries.ts';
import { replaceOutput, writeReports } from '../output/output-folder.ts';
import { writeResults } from '../output/results-file.ts';
import type { Gate } from '../results/gate.ts';
import { schemaVersion, type CheckResult, type Results } from '../results/schema.ts';
import { foldRepeats } from '../results/verdicts.ts';
import type { RunOptions } from './options.ts';
import { withRetry, type Retry } from './retry.ts';

/** What a command has worked out from its flags, before the run. */
export interface RunRequest {
  checks: CheckSummary[];
  /** The ids that --exclude and the config left out. */
  excluded?: string[];
  gate?: Gate;
  retry?: Retry;
}

type RunIdentity = Pick<Results, 'runId' | 'cluster'>;

/**
 * Each save writes every result so far, so one for each check would cost the square of their number. A rest that grows
 * with the file keeps the cost in step with the run, and is under a second for the whole catalogue.
 */
const restPerResultMs = 5;

/** Keeps results.json up to date as checks end, so that even a killed run leaves what it had. */
export class Tally {
  readonly leftovers: string[] = [];
  private readonly began = new Date();
  private readonly rounds = new Map<string, CheckResult[]>();
  private run?: RunIdentity;
  private rest?: NodeJS.Timeout;
  private hasUnsaved = false;

  constructor(
    private readonly request: RunRequest,
    private readonly options: RunOptions,
  ) {}

  /** Until this has succeeded, the folder is the earlier run's. */
  async begin(run: RunIdentity): Promise<void> {
    if (this.run) return;
    await replaceOutput(this.options.out, this.results(run, 'running'), this.request.retry?.outstanding.ids);
    this.run = run;
  }

  add(result: CheckResult): void {
    const earlier = this.rounds.get(result.id) ?? [];
    this.rounds.set(result.id, [...(result.firstAttempt ? earlier.slice(0, -1) : earlier), result]);
    this.hasUnsaved = true;
    if (!this.rest) this.saveAndRest();
  }

  async end(ended: Results['ended']): Promise<Results | undefined> {
    clearTimeout(this.rest);
    if (!this.run) return undefined;
    const results = this.results(this.run, ended);
    writeResults(this.options.out, results);
    await writeReports(this.options.out, results, this.request.gate);
    return results;
  }

  private saveAndRest(): void {
    this.rest = undefined;
    if (!this.run || !this.hasUnsaved) return;
    try {
      writeResults(this.options.out, this.results(this.run, 'running'));
      this.hasUnsaved = false;
    } catch {
      // A full disk may have room again by the end, and if not, `end` says so.
      return;
    }
    this.rest = setTimeout(() => this.saveAndRest(), this.rounds.size * restPerResultMs);
  }

  private results(run: RunIdentity, ended: Results['ended']): Results {
    const selected = this.request.checks.map(({ id }) => id);
    const own: Results = {
      schemaVersion,
      suiteVersion,
      ...run,
      startedAt: this.began.toISOString(),
      durationMs: Date.now() - this.began.getTime(),
      ended,
      selected,
      excluded: this.request.excluded?.length ? this.request.excluded : undefined,
      shard: this.options.shard,
      checks: selected.flatMap((id) => (this.rounds.has(id) ? [foldRepeats(this.rounds.get(id) ?? [])] : [])),
      leftovers: this.leftovers,
    };
    return withRetry(own, this.request.retry);
  }
}
