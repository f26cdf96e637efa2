import type { Command } from 'commander';
import { loadConfig } from '../../catalogue/config.ts';
import { readPolicy, type PolicyFlags } from '../../catalogue/policy.ts';
import { readResults } from '../../output/results-file.ts';
import { findingsOf } from '../../report/findings.ts';
import { compare } from '../../results/comparison.ts';
import { exitCodes } from '../../results/gate.ts';
import { configOption, subcommand, withOptions } from '../flags.ts';
import { policyOptions, strictOption } from '../gate-flags.ts';
import { comparisonText, comparisonVerdict } from './text.ts';

export function addCompare(program: Command): void {
  const description = 'say what an upgrade fixes, what it brings, and what could not be compared; exit 1 on a new bug';
  const example = 'relapse compare old/results.json new/results.json';
  const command = subcommand(program, 'compare <before> <after>', description, example);
  command.option('--json', 'print the comparison as JSON');
  withOptions(command, policyOptions, strictOption, configOption).action(run);
}

async function run(
  before: string,
  after: string,
  options: PolicyFlags & { json?: boolean; config?: string },
): Promise<void> {
  const [baseline, results] = [await readResults(before), await readResults(after)];
  const policy = await readPolicy(await loadConfig(options.config), options, [baseline, results]);
  const comparison = compare(baseline, results);
  const { headline, decision } = findingsOf(results, { ...policy, baseline });
  if (options.json) console.log(JSON.stringify({ ...comparison, decision }, undefined, 2));
  else console.log(`${comparisonVerdict(headline, decision)}\n\n${comparisonText(comparison)}`);
  process.exitCode = exitCodes[decision.outcome];
}
