import type { Command } from 'commander';
import { findChecks } from '../../catalogue/catalogue.ts';
import { selectChecks } from '../../catalogue/selection.ts';
import type { Invocation } from '../../provision/invocation.ts';
import { columns, indented, inline, paragraphs, titled } from '../../report/terminal-text.ts';
import { beginRun, sayLeftovers } from '../../runner/lifecycle.ts';
import type { RunOptions } from '../../runner/options.ts';
import { standingTarget } from '../../runner/targets.ts';
import * as flags from '../flags.ts';
import { examine, type Finding } from './cluster.ts';
import { describeMachine } from './machine.ts';

export function addDoctor(program: Command): void {
  const description = 'say what will run, what will be skipped, why, and how to enable it';
  const command = flags.subcommand(program, 'doctor [filter...]', description, 'relapse doctor --context candidate');
  flags.withOptions(command, flags.existingClusterOptions, flags.consentOptions, flags.buildOptions);
  flags.withOptions(command, flags.imageOptions, flags.kindOptions, flags.configOption).action(flags.invoking(doctor));
}

async function doctor(invocation: Invocation, options: RunOptions, filters: string[]): Promise<void> {
  const checks = await selectChecks(findChecks(options.config), filters, true);
  const target = await standingTarget(invocation, options);
  if (target?.provider !== 'existing') await describeMachine(invocation, options, { withImages: !target });
  if (!target) {
    return invocation.progress.say(
      'A run starts its own kind cluster. To examine one: relapse cluster up, --kubeconfig, --context or --in-cluster.',
    );
  }
  const { run, end } = await beginRun(invocation, target, options);
  try {
    const findings = await examine(run, checks);
    invocation.progress.say(`\n${findingsText(findings.cluster, findings.checks)}\n`);
  } finally {
    sayLeftovers(invocation, await end({ hurry: true }));
  }
}

function findingsText(cluster: Finding[], checks: Finding[]): string {
  const explained = ({ detail = '', remedy }: Finding): string => inline(remedy ? `${detail}. ${remedy}` : detail);
  const section = (title: string, outlook: Finding['outlook']): string[] => {
    const found = checks.filter((finding) => finding.outlook === outlook);
    const block = [...new Set(found.map(explained))].flatMap((why) => {
      const ids = found.filter((finding) => explained(finding) === why).map(({ about }) => about);
      return why ? [why, ...indented(ids)] : ids;
    });
    return titled(`${title} (${found.length})`, block);
  };
  return paragraphs(
    titled('The cluster', columns(cluster.map((finding) => [finding.about, finding.outlook, explained(finding)]))),
    section('Will run', 'ready'),
    section('Will be skipped', 'missing'),
    section('Could not tell', 'unknown'),
  );
}
