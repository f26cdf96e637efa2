import type { Command } from 'commander';
import { findBugs, findChecks } from '../../catalogue/catalogue.ts';
import { loadConfig } from '../../catalogue/config.ts';
import { selectSummaries } from '../../catalogue/selection.ts';
import { summariseChecks, type CheckSummary } from '../../catalogue/summaries.ts';
import { bugText, labelled } from '../../report/bug-text.ts';
import { paragraphs, titled } from '../../report/terminal-text.ts';
import { isCalled } from '../../results/bugs.ts';
import { configOption, subcommand, withOptions } from '../options.ts';

export function addExplain(program: Command): void {
  const description = 'describe a bug, by its id, number or URL, or a check; needs no cluster';
  withOptions(
    subcommand(program, 'explain <bug-or-check>', description, 'relapse explain 135628'),
    configOption,
  ).action(explain);
}

async function explain(name: string, options: { config?: string }): Promise<void> {
  const config = await loadConfig(options.config);
  const { bugs, measurements } = await findBugs(config);
  const files = findChecks(config);
  const named = bugs.filter((bug) => isCalled(bug, name));
  if (named.length > 0) {
    const checks = await summariseChecks(files);
    const citing = (id: string): string[] =>
      checks.filter((check) => check.bugs?.some((bug) => bug.id === id)).map((check) => check.id);
    return console.log(paragraphs(...named.map((bug) => bugText(bug, measurements, citing(bug.id)))));
  }
  const checks = await selectSummaries(files, [name]);
  const cited = new Map(checks.flatMap((check) => check.bugs ?? []).map((bug) => [bug.id, bug]));
  console.log(
    paragraphs(...checks.map(checkText), ...[...cited.values()].map((bug) => bugText(bug, measurements, []))),
  );
}

function checkText({ id, rule, needs, knownBugs, reports, seconds, slow }: CheckSummary): string[] {
  return titled(
    id,
    labelled({
      Rule: rule,
      Needs: needs,
      Reports: reports,
      Affected: knownBugs.map(({ component, read, measured }) => `${component} ${read ?? measured ?? ''}`),
      Takes: `about ${seconds} s`,
      Run: `npx relapse run ${id}${slow ? ' --slow' : ''}`,
    }),
  );
}
