import { closest } from 'fastest-levenshtein';
import { readValidated } from '../base/documents.ts';
import { InputError } from '../base/errors.ts';
import { isCalled, type Bug } from '../bugs/bugs.ts';
import type { Impact, Policy } from '../results/policy.ts';
import type { Results } from '../results/schema.ts';
import { waivedName, waiversSchema, type Waiver } from '../results/waivers.ts';
import { findBugs, findChecks } from './catalogue.ts';
import type { LoadedConfig } from './config.ts';
import { unknownName } from './unknown-names.ts';

/** As on the command line, where each takes the place of the config's key. */
export interface PolicyFlags {
  failOn?: Impact;
  strict?: boolean;
  waivers?: string;
}

/** `stored` results may be of checks that this machine lacks, and a waiver may name what they name. */
export async function readPolicy(config: LoadedConfig, flags: PolicyFlags, stored: Results[] = []): Promise<Policy> {
  const { failOn = config.failOn, strict, waivers: file = config.waivers } = flags;
  if (file === undefined) return { failOn, strict };
  const checks = stored.flatMap((results) => results.checks);
  const checkIds = [...findChecks(config), ...checks].map(({ id }) => id);
  const cited = checks.flatMap(({ bugs = [] }) => bugs);
  return { failOn, strict, waivers: await readWaivers(file, config, checkIds, cited) };
}

/** Gives each waiver of a bug that bug's id, and refuses one that names nothing. */
export async function readWaivers(
  file: string,
  config: LoadedConfig,
  checkIds: string[],
  cited: Bug[] = [],
): Promise<Waiver[]> {
  const { waivers } = await readValidated(file, waiversSchema);
  const stray = waivers.find(({ check }) => check !== undefined && !checkIds.includes(check));
  if (stray) throw unknownName({ ...config, file }, 'waivers', waivedName(stray), checkIds);
  if (waivers.every(({ bug }) => bug === undefined)) return waivers;

  // A user's own check may point to a built-in record, whether or not the built-in checks run.
  const { bugs } = await findBugs({ ...config, builtInChecks: true });
  const known = [...bugs, ...cited, ...config.knownBugs.map(({ report }) => ({ id: report, report }))];
  const named = waivers.map((waiver) =>
    waiver.bug === undefined ? waiver : { ...waiver, bug: idOf(waiver.bug, known, file) },
  );
  const twice = named.map(waivedName).find((name, index, names) => names.indexOf(name) !== index);
  if (twice) throw new InputError(`${file}: two waivers name the bug "${twice}". Keep one.`);
  return named;
}

function idOf(name: string, known: Pick<Bug, 'id' | 'report' | 'fix'>[], file: string): string {
  const ids = known.map(({ id }) => id);
  if (ids.includes(name)) return name;
  const [id, ...others] = new Set(known.filter((bug) => isCalled(bug, name)).map((bug) => bug.id));
  if (id !== undefined && others.length === 0) return id;
  const lead = `${file}: waivers names the bug "${name}", which`;
  if (id !== undefined) throw new InputError(`${lead} may be ${[id, ...others].join(' or ')}. Give its whole id.`);
  throw new InputError(
    `${lead} no record has and the config does not declare. Did you mean "${closest(name, ids)}"? ` +
      'To waive a known bug that has no record, name its check instead.',
  );
}
