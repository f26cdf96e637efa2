import type { FoundBug } from '../results/found-bugs.ts';
import { gateCode, newlyBroken, type Gate } from '../results/gate.ts';
import type { Results, Verdict } from '../results/schema.ts';
import { countVerdicts, missingChecks } from '../results/verdicts.ts';
import { counted } from './wording.ts';

export interface Headline {
  readonly text: string;
  readonly tone: Verdict;
}

/** One sentence: what was found, and whether anything blocks. It follows the exit code. */
export function headlineOf(results: Results, bugs: FoundBug[], gate: Gate): Headline {
  const failures = bugs.filter(({ verdict }) => verdict === 'fail').length;
  const known = bugs.length - failures;
  const kinds = [failures > 0 && counted(failures, 'failure'), known > 0 && counted(known, 'known bug')].filter(
    Boolean,
  );
  const leftOut = results.excluded?.length ? `, with ${counted(results.excluded.length, 'check')} excluded` : '';
  const partly = kinds.length === 0 && countVerdicts(results.checks).skipped > 0 ? ' in the checks that ran' : '';
  const found = `${kinds.join(' and ') || 'No bugs'} found${partly}${leftOut}`;
  const code = gateCode(results, gate);
  if (code === 3) {
    // "No bugs found" would be read as good news.
    const doubt = doubtOf(results);
    const lead = bugs.length > 0 ? `${found}, and ${doubt}` : doubt.charAt(0).toUpperCase() + doubt.slice(1) + leftOut;
    return { tone: 'inconclusive', text: `${lead}, so this run cannot clear a release.` };
  }
  if (code === 1) return { tone: 'fail', text: `${found}; ${blockerOf(results, failures, gate)}.` };
  const clear = gate.baseline && bugs.length > 0 ? 'nothing is newly broken, so nothing blocks' : 'nothing blocks';
  return { tone: bugs.length > 0 ? 'known-bug' : 'pass', text: `${found}; ${clear}.` };
}

function blockerOf(results: Results, failures: number, { baseline, strict }: Gate): string {
  if (baseline)
    return `${counted(newlyBroken(results, baseline, strict).length, 'newly broken check blocks', 'newly broken checks block')} a release`;
  if (failures === 0) return 'under --strict, that blocks a release';
  return `${failures === 1 ? 'the failure blocks' : 'the failures block'} a release`;
}

function doubtOf(results: Results): string {
  const counts = countVerdicts(results.checks);
  if (results.ended !== 'finished' || missingChecks(results).length > 0) return 'the run did not finish';
  if (counts.inconclusive > 0) return `${counted(counts.inconclusive, 'check')} could not be judged`;
  if (counts.skipped === results.checks.length) return 'nothing was judged';
  return results.leftovers.length > 0 ? 'clean-up did not finish' : 'the verdicts are in doubt';
}
