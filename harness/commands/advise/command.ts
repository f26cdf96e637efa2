import { Option, type Command } from 'commander';
import { namedRelease } from '../../bugs/named-release.ts';
import { upgradeFrom } from '../../bugs/upgrade.ts';
import { findBugs } from '../../catalogue/catalogue.ts';
import { loadConfig } from '../../catalogue/config.ts';
import { readCoverage } from '../../catalogue/coverage.ts';
import { readPolicy, type PolicyFlags } from '../../catalogue/policy.ts';
import { exitCodes } from '../../results/gate.ts';
import { configOption, subcommand, withOptions } from '../flags.ts';
import { policyOptions } from '../gate-flags.ts';
import { decisionOnUpgrade } from './gate.ts';
import { upgradeJson } from './json.ts';
import { upgradeMarkdown } from './markdown.ts';
import { upgradeText } from './text.ts';

interface Flags extends PolicyFlags {
  config?: string;
  json?: boolean;
  markdown?: boolean;
  all?: boolean;
}

export function addAdvise(program: Command): void {
  const description = 'say which release to go to, and which bugs that fixes, brings and leaves; needs no cluster';
  const command = subcommand(program, 'advise', description, 'relapse advise 1.32.2 1.34')
    .argument('<from>', 'the release that you run: of Kubernetes, such as 1.32.2, or of OpenShift, such as 4.19.7')
    .argument('[to]', 'a release, or a minor for its best known patch (default: the next step is chosen)')
    .option('--all', 'list every bug, and not only the worst of a long list')
    .addOption(new Option('--markdown', 'print text for a ticket, with links and who is hit').conflicts('json'))
    .option('--json', 'print the advice as JSON')
    .addHelpText(
      'after',
      '\n--fail-on judges only the bugs that the upgrade brings, and exits 3 where those are not known.',
    );
  withOptions(command, policyOptions, configOption).action(run);
}

async function run(from: string, to: string | undefined, flags: Flags): Promise<void> {
  const [start, goal] = [namedRelease(from), to === undefined ? undefined : namedRelease(to)];
  const config = await loadConfig(flags.config);
  const { failOn, waivers } = await readPolicy(config, flags);
  const coverage = config.builtInChecks ? await readCoverage() : null;
  const upgrade = upgradeFrom({ ...(await findBugs(config)), coverage }, start, goal, new Date().toISOString());
  const decision = failOn && decisionOnUpgrade(upgrade, failOn, waivers);
  const document = flags.json ? upgradeJson : flags.markdown ? upgradeMarkdown : upgradeText;
  console.log(document(upgrade, decision, flags.all ?? false));
  if (decision) process.exitCode = exitCodes[decision.outcome];
}
