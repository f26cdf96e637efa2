import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';

export const checkSuffix = '.check.ts';
export const recordsName = /^bugs\.(ya?ml|json)$/;

const isSource = /(?<!\.test|\.spec|\.d)\.([cm]?[jt]s|tsx)$/i;
const namedLikeACheck = /(^|[._-])checks?\.([cm]?[jt]s|tsx)$/i;

/** Every file under a folder of checks, in a steady order. */
export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => !path.split(sep).includes('node_modules'))
    .toSorted()
    .map((path) => join(folder, path));
}

/** A line for each file of checks, records or symptoms that its name or its place keeps from being loaded. */
export function unloadedChecks(folders: string[]): string[] {
  const files = folders.flatMap(filesIn).filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
  return files.flatMap((file) => {
    const { holds, remedy } = misplacedData(file, folders) ?? misnamedSource(file, files) ?? {};
    return holds ? `${relative('.', file)} looks like ${holds}, but is not loaded. ${remedy}.` : [];
  });
}

interface Mistake {
  holds: string;
  remedy: string;
}

const textOf = (file: string): string => new TextDecoder().decode(readFileSync(file));

function misplacedData(file: string, folders: string[]): Mistake | undefined {
  const name = basename(file);
  if (!/\.(ya?ml|json)(\.txt)?$/i.test(name) || recordsName.test(name)) return undefined;
  if (/^measurements?\./i.test(name)) {
    const isRead = name === 'measurements.json' && folders.some((folder) => relative(folder, dirname(file)) === '');
    if (isRead || !textOf(file).includes('"schemaVersion"')) return undefined;
    return { holds: 'measurements', remedy: 'Make it measurements.json, at the top of the folder of checks' };
  }
  const hasRecords = /^bugs:/m.test(textOf(file)) || /^\s*\{\s*"bugs"\s*:/.test(textOf(file));
  return hasRecords ? { holds: 'records of bugs', remedy: 'Name it bugs.yaml' } : undefined;
}

function misnamedSource(file: string, files: string[]): Mistake | undefined {
  const name = basename(file);
  if (!isSource.test(name) || name.endsWith(checkSuffix) || name === 'symptoms.ts') return undefined;
  const isCompiled = name.endsWith('js') && files.includes(file.replace(/js$/, 'ts'));
  const mistake = isCompiled ? undefined : mistakeIn(name, textOf(file));
  if (!mistake) return undefined;
  // What another file imports is a helper, such as one that makes several checks.
  const endings = [name, name.replace(/\.\w+$/, ''), name.replace(/ts$/, 'js')].flatMap((end) => [
    `/${end}'`,
    `/${end}"`,
  ]);
  const importsIt = (text: string): boolean => endings.some((ending) => text.includes(ending));
  return files.some((other) => other !== file && isSource.test(other) && importsIt(textOf(other)))
    ? undefined
    : mistake;
}

function mistakeIn(name: string, text: string): Mistake | undefined {
  if (/(^|[._-])symptoms?\.\w+$/i.test(name) && /\bsuspect\b/.test(text)) {
    return { holds: 'symptoms', remedy: 'Name it symptoms.ts' };
  }
  const makesACheck = /^(\s*export default|(export )?const \w+(: \w+)? =|module\.exports =)\s*check\(/m;
  const isCheck = /\.check\.\w+$/i.test(name) || (namedLikeACheck.test(name) ? /\bcheck\(/ : makesACheck).test(text);
  return isCheck ? { holds: 'a check', remedy: `Name it AREA/RULE${checkSuffix}, or move it out` } : undefined;
}
