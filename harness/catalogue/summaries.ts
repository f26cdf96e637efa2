import { rangeOf, type Bug } from '../bugs/bugs.ts';
import type { Check, CheckFile, KnownBug, LoadedCheck } from '../check/check.ts';
import { remembered } from './cache.ts';
import { builtInFolders, findChecks, loadChecks } from './catalogue.ts';

/** A loaded check as plain data, which can be cached. The parent needs no more, and leaves the rest to its worker. */
export interface CheckSummary
  extends CheckFile, Required<Pick<Check, 'rule' | 'reports' | 'slow' | 'seconds' | 'subject'>>, Pick<Check, 'spare'> {
  needs: string[];
  /** With the releases that have each, as semver ranges. */
  knownBugs: (Omit<KnownBug, 'lookalike'> & { component: string; measured?: string; read: string })[];
  bugs?: Bug[];
}

export async function summariseChecks(files: CheckFile[]): Promise<CheckSummary[]> {
  const summarise = async (some: CheckFile[]): Promise<CheckSummary[]> => (await loadChecks(some)).map(summaryOf);
  // A user's own folders may hold measurements of the built-in bugs.
  const isTheUsers = ({ file, suitesFolders = [] }: CheckFile): boolean =>
    [file, ...suitesFolders].some((path) => !path.startsWith(builtInFolders.suites));
  if (files.some(isTheUsers)) return summarise(files);
  const builtIn = await remembered('checks', () => summarise(findChecks({ folders: [], builtInChecks: true })));
  return builtIn.filter(({ id }) => files.some((file) => file.id === id));
}

function summaryOf(check: LoadedCheck): CheckSummary {
  const { id, rule, reports, slow = false, seconds, subject = 'cluster', needs = [], knownBugs = [], bugs } = check;
  const { file, fixturesFolder, suitesFolders, spare } = check;
  return {
    id,
    file,
    fixturesFolder,
    suitesFolders,
    rule,
    reports,
    slow,
    seconds,
    subject,
    spare,
    needs: needs.map(({ name }) => name),
    knownBugs: knownBugs.map(({ lookalike: _, measuredAbsent: __, record, measured, ...bug }) => ({
      ...bug,
      component: record.component,
      measured: measured.join(' || ') || undefined,
      read: rangeOf(record),
    })),
    bugs,
  };
}
