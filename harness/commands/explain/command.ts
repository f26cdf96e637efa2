import type { Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { isCalled, type Bug } from '../../bugs/bugs.ts';
import { findBugs, findChecks } from '../../catalogue/catalogue.ts';
import { loadConfig } from '../../catalogue/config.ts';
import { selectSummaries } from '../../catalogue/selection.ts';
import { summariseChecks, type CheckSummary } from '../../catalogue/summaries.ts';
import type { CheckFile } from '../../check/check.ts';
import { bugText, labelled } from '../../report/bug-text.ts';
import { paragraphs, titled } from '../../report/terminal-text.ts';
import { configOption, subcommand, withOptions } from '../flags.ts';

export function addExplain(program: Command): void {
  const description = 'describe a bug, by its id, number, URL, CVE or fix, or a check; needs no cluster';
  withOptions(
    subcommand(program, 'explain <bug-or-check>', description, 'relapse explain 135628'),
    configOption,
  ).action(explain);
}

async function explain(name: string, options: { config?: string }): Promise<void> {
  const config = await loadConfig(options.config);
  const records = await findBugs(config);
  const { bugs } = records;
  const files = findChecks(config);
  const named = bugs.filter((bug) => isCalled(bug, name.trim()));
  if (named.length === 0 && /^CVE-\d+-\d+$/i.test(name)) {
    throw new InputError(
      `None of the ${bugs.length} records names "${name}". That does not say that Kubernetes is free of it: see https://kubernetes.io/docs/reference/issues-security/official-cve-feed/`,
    );
  }
  const checks = named.length > 0 ? await summariseChecks(files) : await checksCalled(name, files, bugs);
  const describe = (bug: Bug): string[] => {
    const citing = checks.filter((check) => check.bugs?.some(({ id }) => id === bug.id));
    return bugText(
      bug,
      records,
      citing.map(({ id }) => id),
    );
  };
  if (named.length > 0) return console.log(paragraphs(...named.map(describe)));
  const cited = new Map(checks.flatMap((check) => check.bugs ?? []).map((bug) => [bug.id, bug]));
  console.log(paragraphs(...checks.map(checkText), ...[...cited.values()].map(describe)));
}

/** A check may cite a report that has no record, so a bug's number is looked for among the checks too. */
async function checksCalled(name: string, files: CheckFile[], bugs: Bug[]): Promise<CheckSummary[]> {
  return selectSummaries(files, [name]).catch((error: unknown) => {
    if (!(error instanceof InputError) || !/^(No check matches|There are no checks)/.test(error.message)) throw error;
    if (!/^https?:|^(\S*#)?\d+$/.test(name)) throw error;
    throw new InputError(
      `None of the ${bugs.length} records, and no check, has "${name}" as its report or its fix. Try the number of the issue, or of the pull request that the release notes give.`,
    );
  });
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
