import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { InputError } from '../base/errors.ts';

const configName = /^relapse\.config\.([cm]?[jt]s|ya?ml|json)$/;
/** Such as relapse.conf.yaml, .relapserc or relapse.config.toml, but not relapse.config.ci.yaml or a backup. */
const nearName = /^\.?(kube-)?relapse[._-]?(config|conf|rc)(\.([cm]?[jt]sx?|ya?ml|json[c5]?|toml))?(\.txt)?$/i;
/** A workflow or a manifest may be called this too, so what it holds decides. */
const bareName = /^\.?(kube-)?relapse\.ya?ml$/i;

/** The config in the working folder, or in the nearest above it within the same repository. */
export function findConfigFile(keys: string[], folder = resolve()): string | undefined {
  const names = namesIn(folder);
  const path = (name: string): string => relative('.', join(folder, name));
  const isCompiled = (name: string): boolean => name.endsWith('js') && names.includes(name.replace(/js$/, 'ts'));
  const present = names.filter((name) => configName.test(name) && !isCompiled(name)).map(path);
  if (present.length > 1) throw new InputError(`Both ${present.join(' and ')} exist. Choose one with --config.`);
  const [file] = present;
  if (file) return folder === resolve() ? file : inherited(file);

  const setsAKey = new RegExp(`^\uFEFF?(${keys.join('|')}):`, 'm');
  const misnamed = names.find(
    (name) => nearName.test(name) || (bareName.test(name) && setsAKey.test(readFileSync(path(name), 'utf8'))),
  );
  if (misnamed) {
    throw new InputError(
      `${path(misnamed)} looks like a config, but is not read under that name. ` +
        'Call it relapse.config.ts, .js, .yaml or .json, or name a config with --config.',
    );
  }
  return names.includes('.git') || dirname(folder) === folder ? undefined : findConfigFile(keys, dirname(folder));
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).toSorted();
  } catch (error) {
    // A home's parent, for one, may be entered and not listed.
    if ((error as NodeJS.ErrnoException).code === 'EACCES') return [];
    throw error;
  }
}

/** A config is code that runs with the user's credentials, and anyone can put a file in a folder such as /tmp. */
function inherited(file: string): string {
  const owner = statSync(file, { throwIfNoEntry: false })?.uid;
  if (owner !== undefined && owner !== statSync('.').uid && owner !== process.getuid?.()) {
    throw new InputError(`${file} belongs to another user. To use it or another config, name it with --config.`);
  }
  console.warn(`relapse: Using the config ${file}.`);
  return file;
}
