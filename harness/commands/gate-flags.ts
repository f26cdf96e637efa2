// The flags that tell the gate what blocks.
import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { Option, type Command } from 'commander';
import { InputError } from '../base/errors.ts';
import { impacts } from '../bugs/bugs.ts';
import type { PolicyFlags } from '../catalogue/policy.ts';
import { readResults, resultsFileName } from '../output/results-file.ts';
import type { Results } from '../results/schema.ts';

export interface GateFlags extends PolicyFlags {
  baseline?: string;
}

export function policyOptions(command: Command): void {
  const failOn = new Option('--fail-on <impact>', 'exit 1 on a known bug of this impact or worse, unless it is waived');
  command
    .addOption(failOn.choices(Object.keys(impacts)))
    .option('--waivers <file>', 'known bugs that do not block, where they otherwise would');
}

export function strictOption(command: Command): void {
  command.option('--strict', 'exit 1 on any known bug, unless it is waived');
}

export function baselineOption(command: Command): void {
  command.option(
    '--baseline <file>',
    'earlier results: what failed there does not block, and all they judged must be judged',
  );
}

/** Refuses results that the command is about to replace: a second try would find its own failures there, and pass. */
export async function readBaseline(baseline: string | undefined, out: string): Promise<Results | undefined> {
  if (baseline === undefined) return undefined;
  const results = await readResults(baseline);
  const [replaced, ...named] = await Promise.all(
    [join(out, resultsFileName), baseline, join(baseline, resultsFileName)].map((path) =>
      realpath(path).catch(() => undefined),
    ),
  );
  if (replaced === undefined || !named.includes(replaced)) return results;
  throw new InputError(
    `--baseline names "${baseline}", which this command would replace with its own results, so that a second try ` +
      `would pass on the same failures. Copy the baseline out of "${out}", or choose another --out.`,
  );
}
