import { closest, distance } from 'fastest-levenshtein';
import { InputError } from '../base/errors.ts';
import { isCalled } from '../bugs/bugs.ts';
import { checkedComponents } from '../bugs/releases.ts';
import type { CheckFile, LoadedCheck } from '../check/check.ts';
import { loadChecks } from './catalogue.ts';
import { summariseChecks, type CheckSummary } from './summaries.ts';

/** The checks that match a filter, or all of them. A filter that selects nothing is refused. */
export function selectChecks(files: CheckFile[], filters: string[], slow: boolean): Promise<LoadedCheck[]> {
  return select(files, filters, slow, loadChecks);
}

/** The same, as plain data. */
export function selectSummaries(files: CheckFile[], filters: string[], slow: boolean = true): Promise<CheckSummary[]> {
  return select(files, filters, slow, summariseChecks);
}

async function select<T extends LoadedCheck | CheckSummary>(
  files: CheckFile[],
  filters: string[],
  slow: boolean,
  load: (files: CheckFile[]) => Promise<T[]>,
): Promise<T[]> {
  if (files.length === 0) throw new InputError('There are no checks. Write one with: relapse new AREA/RULE');
  const chosen = new Set<string>();
  const loaded = await load(worthLoading(files, filters));
  for (const filter of filters.length > 0 ? filters : ['']) {
    const matching = loaded.filter((check) => matchesFilter(check, filter));
    if (matching.length === 0) throw unmatched(filter, files);
    const selected = matching.filter((check) => slow || !check.slow);
    if (selected.length === 0) throw new InputError(`Only slow checks match "${filter}". Add --slow.`);
    for (const { id } of selected) chosen.add(id);
  }
  return loaded.filter(({ id }) => chosen.has(id));
}

/** Takes out what an exclusion matches. One that matches no check of the whole catalogue is refused. */
export async function withoutExcluded(
  selected: CheckSummary[],
  exclusions: string[],
  catalogue: CheckFile[],
): Promise<{ checks: CheckSummary[]; excluded: string[] }> {
  const matching = exclusions.length > 0 ? await selectSummaries(catalogue, exclusions) : [];
  const excluded = selected.map(({ id }) => id).filter((id) => matching.some((check) => check.id === id));
  const checks = selected.filter(({ id }) => !excluded.includes(id));
  if (checks.length === 0) throw new InputError(`Excluding ${exclusions.join(', ')} leaves no check to run.`);
  return { checks, excluded };
}

/** A filter is part of a check's id, or a bug that it cites, or that bug's component. */
function matchesFilter({ id, reports, bugs = [] }: LoadedCheck | CheckSummary, filter: string): boolean {
  return (
    id.includes(filter) ||
    [...bugs, ...reports.map((report) => ({ id: report, report }))].some((bug) => isCalled(bug, filter)) ||
    bugs.some(({ component }) => component === filter)
  );
}

/** Loading takes time, and an id follows from the path alone. */
function worthLoading(files: CheckFile[], filters: string[]): CheckFile[] {
  const mayNameABug = (filter: string): boolean =>
    /^\d+$|-operator$/.test(filter) ||
    checkedComponents.some((name) => name === filter) ||
    !files.some(({ id }) => id.includes(filter));
  if (filters.length === 0 || filters.some(mayNameABug)) return files;
  return files.filter(({ id }) => filters.some((filter) => id.includes(filter)));
}

function unmatched(filter: string, files: CheckFile[]): InputError {
  return new InputError(`No check matches "${filter}". Did you mean "${nearest(filter, files)}"? See: relapse list`);
}

/** The id, area, rule or single word that is fewest edits away. */
function nearest(filter: string, files: CheckFile[]): string {
  const names = files.flatMap(({ id }) => [id, ...id.split('/')]);
  const word = closest(
    filter,
    files.flatMap(({ id }) => id.split(/[/-]/)),
  );
  const name = closest(filter, names);
  return distance(filter, word) < distance(filter, name) ? word : name;
}
