import { closest, distance } from 'fastest-levenshtein';
import type { LoadedCheck } from '../author/check.ts';
import { InputError } from '../base/errors.ts';
import { loadChecks, type CheckFile } from './catalogue.ts';

/** The checks whose id contains a filter, or all of them. A filter that selects nothing is refused. */
export async function selectChecks(files: CheckFile[], filters: string[], slow: boolean): Promise<LoadedCheck[]> {
  if (files.length === 0) throw new InputError('There are no checks. Write one with: relapse new AREA/RULE');
  const matching = await loadChecks(
    files.filter(({ id }) => filters.length === 0 || filters.some((one) => id.includes(one))),
  );
  const selected = matching.filter((check) => slow || !check.slow);
  for (const filter of filters.length > 0 ? filters : ['']) {
    if (selected.some(({ id }) => id.includes(filter))) continue;
    if (matching.some(({ id }) => id.includes(filter)))
      throw new InputError(`Only slow checks match "${filter}". Add --slow.`);
    throw new InputError(`No check matches "${filter}". Did you mean "${nearest(filter, files)}"? See: relapse list`);
  }
  return selected;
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
