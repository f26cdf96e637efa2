import type { Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { redact } from '../../base/redaction.ts';
import { findBugs } from '../../catalogue/catalogue.ts';
import { loadConfig } from '../../catalogue/config.ts';
import { loadSymptoms } from '../../catalogue/symptoms.ts';
import { Connection, type ClusterAccess } from '../../kube/connection.ts';
import { KubeReader } from '../../kube/reader.ts';
import { namedAccess } from '../../provision/existing.ts';
import { configOption, existingClusterOptions, subcommand, withOptions } from '../flags.ts';
import { scanExitCode } from './findings.ts';
import { scan } from './scan.ts';
import { scanText } from './text.ts';

export function addScan(program: Command): void {
  const description = 'look at a live cluster for known bugs and their symptoms; it never writes';
  const command = subcommand(program, 'scan', description, 'relapse scan --context production');
  withOptions(command.option('--json', 'print the findings as JSON'), existingClusterOptions, configOption).action(run);
}

async function run(options: Partial<ClusterAccess> & { config?: string; json?: boolean }): Promise<void> {
  const access = namedAccess(options);
  if (!access) throw new InputError('scan needs a cluster. Name one with --kubeconfig or --context.');
  const config = await loadConfig(options.config);
  const records = await findBugs(config);
  const symptoms = await loadSymptoms(config, records.bugs);
  const reader = new KubeReader(new Connection(access));
  const found = await scan(reader, records, symptoms).finally(() => reader.close());
  console.log(redact(options.json ? JSON.stringify(found, undefined, 2) : scanText(found, records.bugs)));
  process.exitCode = scanExitCode(found);
}
