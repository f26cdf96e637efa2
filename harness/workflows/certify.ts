import { existsSync } from 'node:fs';
import { InputError } from '../base/errors.ts';
import { findChecks, loadChecks } from '../catalogue/catalogue.ts';
import { declare } from '../catalogue/declaration.ts';
import type { PolicyFlags } from '../catalogue/policy.ts';
import type { Invocation } from '../provision/invocation.ts';
import {
  certify,
  gateOf,
  policyOf,
  requiredChecks,
  type Certification,
  type Declaration,
} from '../results/certification.ts';
import type { Gate } from '../results/gate.ts';
import type { Results } from '../results/schema.ts';
import { runChecks } from '../run/conformance.ts';
import { sealNames } from '../run/earlier-output.ts';
import type { RunOptions } from '../run/options.ts';
import { checkOutputFolder, writeReports } from '../run/output-folder.ts';
import { claim } from '../run/own-files.ts';
import { listFolder } from './certificate-checksums.ts';
import { sealFolder } from './certificate-folder.ts';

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
