import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Option, type Command } from 'commander';
import { InputError, messageOf } from '../../base/errors.ts';
import { redact } from '../../base/redaction.ts';
import { impacts } from '../../bugs/bugs.ts';
import { findBugs } from '../../catalogue/catalogue.ts';
import { readCoverage } from '../../catalogue/coverage.ts';
import { loadScanTests } from '../../catalogue/symptoms.ts';
import { Connection, type ClusterAccess } from '../../kube/connection.ts';
import { KubeReader } from '../../kube/reader.ts';
import { namedAccess } from '../../provision/existing.ts';
import type { Impact } from '../../results/policy.ts';
import { configOption, existingClusterOptions, notEmpty, subcommand, withConfig, withOptions } from '../flags.ts';
import { withDump } from './dump/archive.ts';
import { scanHtml } from './html.ts';
import { liveCluster } from './live.ts';
import { questionOf } from './question.ts';
import { scanExitCode } from './result.ts';
import { scan } from './scan.ts';
import type { Source } from './source.ts';
import { scanText } from './text.ts';

interface Flags extends Partial<ClusterAccess> {
  from?: string;
  kubernetes?: string;
  namespace?: string;
  to?: string;
  failOn?: Impact;
  out?: string;
  json?: boolean;
  config?: string;
}

export function addScan(program: Command): void {
  const description = 'name the objects that a known bug is hitting or would hit; it never writes to a cluster';
  const from = new Option('--from <path>', 'read a must-gather, a support bundle, what kubectl printed, or manifests');
  const failOn = new Option(
    '--fail-on <impact>',
    'also exit 1 if an object is exposed to a bug of this impact or worse',
  );
  const command = subcommand(program, 'scan', description, 'relapse scan --context production --to 1.35')
    .addOption(from.argParser(notEmpty).conflicts(['kubeconfig', 'context', 'inCluster']))
    .option('--kubernetes <version>', "the cluster's release, where the cluster or the files do not say it")
    .option('--to <release>', 'also look for what an upgrade to this release, or the best of this minor, would hit')
    .option('-n, --namespace <name>', 'look only at this namespace', notEmpty)
    .addOption(failOn.choices(Object.keys(impacts)))
    .option('--out <folder>', 'write scan.html and scan.json here', notEmpty)
    .option('--json', 'print the result as JSON');
  withOptions(command, existingClusterOptions, configOption).action(run);
}

async function run(given: Flags): Promise<void> {
  const { config, ...flags } = await withConfig(given);
  const data = { ...(await findBugs(config)), coverage: config.builtInChecks ? await readCoverage() : null };
  const question = questionOf(flags, data);
  const tests = await loadScanTests(config, data.bugs);
  const found = await withSource(flags, (source) => scan(source, data, tests, question));
  const json = redact(JSON.stringify(found, undefined, 2));
  console.log(flags.json ? json : redact(scanText(found, data.bugs, flags)));
  if (flags.out)
    await write(flags.out, {
      'scan.json': `${json}\n`,
      'scan.html': scanHtml(JSON.parse(json) as typeof found, data.bugs, flags.failOn),
    });
  process.exitCode = scanExitCode(found, flags.failOn);
}

async function withSource<T>(flags: Flags, work: (source: Source) => Promise<T>): Promise<T> {
  if (flags.from) return withDump(flags.from, flags.namespace, work);
  const access = namedAccess(flags);
  if (!access)
    throw new InputError(
      'scan needs a cluster or files. Name them with --kubeconfig, --context, --in-cluster or --from.',
    );
  const reader = new KubeReader(new Connection(access));
  try {
    return await work(await liveCluster(reader, flags.namespace));
  } finally {
    reader.close();
  }
}

async function write(folder: string, files: Record<string, string>): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
  } catch (error) {
    throw new InputError(`Could not write to ${folder}: ${messageOf(error)}. Choose another --out.`);
  }
}
