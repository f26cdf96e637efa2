import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { checkSuffix } from './catalogue.ts';

const namedLikeACheck = /(^|[._-])checks?\.([cm]?[jt]s|tsx)$/i;
const isSource = /(?<!\.test|\.d)\.([cm]?[jt]s|tsx)$/i;

/** A line for each file that looks like a check, and that its name keeps from being loaded. It would never fail. */
export function unloadedChecks(folders: string[]): string[] {
  return folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && isSource.test(entry.name) && !entry.name.endsWith(checkSuffix))
      .map(({ parentPath, name }) => ({ name, file: join(parentPath, name) }))
      .filter(({ file }) => !relative(folder, file).includes('node_modules'))
      .filter(({ name, file }) => {
        const makesACheck = namedLikeACheck.test(name) ? /\bcheck\(/ : /^\s*export default check\(/m;
        return makesACheck.test(readFileSync(file, 'utf8'));
      })
      .map(
        ({ file }) => `${relative('.', file)} looks like a check, but is not loaded. Name it AREA/RULE${checkSuffix}.`,
      ),
  );
}
