import { existsSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { validated } from '../base/documents.ts';
import { InputError } from '../base/errors.ts';
import { packagePath } from '../base/locations.ts';
import type { Check, CheckFile, LoadedCheck } from '../check/check.ts';
import { readFixture } from '../sandbox/fixtures.ts';
import { bugsOf, readBugRecords, type BugRecords } from './bug-records.ts';
import { checkSchema } from './check-schema.ts';
import { readConfig, type LoadedConfig } from './config.ts';
import { importExports } from './modules.ts';
import { unknownName } from './unknown-names.ts';
import { checkSuffix, filesIn, unloadedChecks } from './unloaded.ts';

export const builtInFolders = { suites: packagePath('suites'), fixtures: packagePath('fixtures') };

type Sources = Pick<LoadedConfig, 'folders' | 'builtInChecks'> &
  Partial<Pick<LoadedConfig, 'file' | 'knownBugs' | 'operatorChecks'>>;

export function foldersOf({ builtInChecks, folders }: Sources): Sources['folders'] {
  const missing = folders.find(({ suites }) => !existsSync(suites));
  if (missing) throw new InputError(`The config names the folder "${missing.suites}", which does not exist.`);
  // A check that is not loaded can never fail, so a warning in a green log would not do.
  const unloaded = unloadedChecks(folders.map(({ suites }) => suites));
  if (unloaded.length > 0) throw new InputError(unloaded.join('\n'));
  return [...(builtInChecks ? [builtInFolders] : []), ...folders];
}

export async function findBugs(config: Sources): Promise<BugRecords> {
  const records = await readBugRecords(foldersOf(config).map(({ suites }) => suites));
  for (const { id } of records.replaced ?? []) {
    console.warn(
      `relapse: The package has a record of "${id}" too. Yours is used, except by the built-in checks. ` +
        "To use the package's everywhere, delete yours.",
    );
  }
  return records;
}

export function findChecks(config: Sources): CheckFile[] {
  const { knownBugs = [] } = config;
  const suitesFolders = [builtInFolders, ...config.folders].map(({ suites }) => suites);
  const found = new Map<string, CheckFile>();
  const add = (id: string, file: string, fixturesFolder: string): void => {
    const earlier = found.get(id)?.file ?? file;
    if (earlier !== file) throw new InputError(`Two checks have the id "${id}": ${earlier} and ${file}. Rename one.`);
    found.set(id, { id, file, fixturesFolder, suitesFolders });
  };
  for (const { id } of config.operatorChecks ?? []) add(id, config.file ?? '', dirname(config.file ?? ''));
  for (const { suites, fixtures } of foldersOf(config)) {
    for (const file of filesIn(suites)) {
      if (!file.endsWith(checkSuffix)) continue;
      add(relative(suites, file).slice(0, -checkSuffix.length).replaceAll(sep, '/'), file, fixtures);
    }
  }
  const stray = knownBugs.find(({ check }) => !found.has(check));
  if (stray) throw unknownName(config, 'knownBugs', stray.check, [...found.keys()]);
  return [...found.values()].toSorted((one, other) => (one.id < other.id ? -1 : 1));
}

export async function importCheck(file: string): Promise<Check> {
  const exported = await importExports(file);
  const { id } = validated(file, exported.default, checkSchema);
  const isAnother = (value: unknown): boolean => (checkSchema.safeParse(value).data?.id ?? id) !== id;
  const another = Object.keys(exported).find((name) => name !== 'default' && isAnother(exported[name]));
  if (another) {
    throw new InputError(`${file}: the export "${another}" is a second check, which would never run. Give it a file.`);
  }
  return exported.default as Check;
}

const configs = new Map<string, Promise<LoadedConfig>>();

/** Its file is the config. That is read once, since the checks of one operator share a need. */
async function operatorCheck({ id, file }: CheckFile): Promise<Check> {
  const config = configs.get(file) ?? readConfig(file);
  configs.set(file, config);
  const check = (await config).operatorChecks?.find((one) => one.id === id);
  if (!check) throw new InputError(`${file} changed while it was in use, and no longer yields the check "${id}".`);
  return check;
}

const recordsByFolders = new Map<string, Promise<BugRecords>>();

function recordsIn(folders: string[]): Promise<BugRecords> {
  const records = recordsByFolders.get(folders.join()) ?? readBugRecords(folders);
  recordsByFolders.set(folders.join(), records);
  return records;
}

/** Loads a check and its fixtures, so that a mistake in either is found before any cluster is started. */
export async function loadCheck(found: CheckFile): Promise<LoadedCheck> {
  const { id, file, fixturesFolder, suitesFolders = [builtInFolders.suites] } = found;
  const check = await (file.endsWith(checkSuffix) ? importCheck(file) : operatorCheck(found));
  if (check.id !== id) throw new InputError(`${file}: its id is "${check.id}", but its path says "${id}".`);
  const own = [`${id}.yaml`, `${id}.yml`].filter((name) => existsSync(join(fixturesFolder, name)));
  const files = [...new Set([...own, ...(check.fixtures ?? [])].map((name) => join(fixturesFolder, name)))];
  const manifests = (await Promise.all(files.map((name) => readFixture(name)))).flat();
  const names = manifests.flatMap(({ kind, metadata }) => (metadata.name ? `${kind} "${metadata.name}"` : []));
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated) throw new InputError(`${files.join(', ')}: the ${repeated} is there twice.`);
  return {
    ...check,
    ...bugsOf(check, file, await recordsIn(suitesFolders)),
    spare: check.needs?.find((need) => need.spare)?.spare ?? check.spare,
    file,
    fixturesFolder,
    suitesFolders,
    manifests,
  };
}

export async function loadChecks(files: CheckFile[]): Promise<LoadedCheck[]> {
  const checks: LoadedCheck[] = [];
  // One at a time: checks share modules, and the loader may hand over one that it has not finished running.
  for (const file of files) checks.push(await loadCheck(file));
  return checks;
}
