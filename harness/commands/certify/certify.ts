import { existsSync } from 'node:fs';
import { InputError } from '../../base/errors.ts';
import { findChecks, loadChecks } from '../../catalogue/catalogue.ts';
import type { PolicyFlags } from '../../catalogue/policy.ts';
import { listFolder } from '../../certification/checksums.ts';
import { declare } from '../../certification/declaration.ts';
import { sealFolder } from '../../certification/folder.ts';
import {
  certify,
  gateOf,
  policyOf,
  requiredChecks,
  type Certification,
  type Declaration,
} from '../../certification/rules.ts';
import { sealNames } from '../../output/earlier-output.ts';
import { checkOutputFolder, writeReports } from '../../output/output-folder.ts';
import { claim } from '../../output/own-files.ts';
import type { Invocation } from '../../provision/invocation.ts';
import type { Gate } from '../../results/gate.ts';
import type { Results } from '../../results/schema.ts';
import type { RunOptions } from '../../runner/options.ts';
import { runChecks } from '../../runner/run.ts';

export interface CertifyOptions extends RunOptions, PolicyFlags {
  profile: Declaration['profile'];
}

/** Runs the declared scope, and seals the output folder. */
export async function certifyCluster(
  invocation: Invocation,
  options: CertifyOptions,
): Promise<{ results: Results; certification: Certification; gate: Gate }> {
  const { out, config } = options;
  const catalogue = await loadChecks(findChecks(config));
  const declaration = await declare(catalogue, config, options);
  const required = requiredChecks(declaration);
  const ours = await checkOutputFolder(out);
  const { files, others } = existsSync(out) ? await listFolder(out) : { files: [], others: [] };
  const [stranger] = [...files.filter((file) => !ours.includes(file)), ...others];
  if (stranger) throw new InputError(`${out} holds "${stranger}", which would be sealed in. Name an empty folder.`);

  if (config.exclude.length > 0)
    invocation.progress.say("The config's exclude is ignored: certify runs its whole scope.");
  const results = await runChecks(
    invocation,
    catalogue.filter(({ id }) => required.includes(id)),
    { ...options, gate: policyOf(declaration) },
  );
  const certification = certify(results, declaration);
  const gate = gateOf(results, declaration);
  await writeReports(out, results, gate, certification);
  claim(out, sealNames);
  await sealFolder(out, certification);
  return { results, certification, gate };
}
