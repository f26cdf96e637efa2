import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { packagePath } from '../../base/locations.ts';
import { builtInFolders, findChecks } from '../../catalogue/catalogue.ts';
import { idPattern } from '../../catalogue/check-schema.ts';
import type { LoadedConfig } from '../../catalogue/config.ts';

/** Writes a check and a fixture that run as they are, and a config if there is none. Returns the files' paths. */
export async function scaffold(id: string, config: LoadedConfig): Promise<string[]> {
  if (!idPattern.test(id)) throw new InputError(`"${id}" is not AREA/RULE, such as widgets/deleted-pod-goes.`);
  const taken = findChecks(config).find((check) => check.id === id);
  if (taken) throw new InputError(`The id "${id}" is taken by ${taken.file}.`);

  const inOurCheckout = resolve('suites') === builtInFolders.suites;
  const needsConfig = !config.file && !inOurCheckout;
  const folders = config.file ? config.folders[0] : { suites: resolve('suites'), fixtures: resolve('fixtures') };
  if (!folders) throw new InputError(`${config.file}: add folders: [{ suites: 'suites', fixtures: 'fixtures' }]`);
  const templates = new Map([
    [join(folders.suites, `${id}.check.ts`), 'check.ts.template'],
    [join(folders.fixtures, `${id}.yaml`), 'fixture.yaml.template'],
    ...(needsConfig ? [[resolve('relapse.config.ts'), 'config.ts.template'] as const] : []),
  ]);
  const inTheWay = [...templates.keys()].find((file) => existsSync(file));
  if (inTheWay) throw new InputError(`${inTheWay} already exists.`);

  for (const [file, template] of templates) {
    const text = await readFile(packagePath('harness', 'commands', 'new', 'templates', template), 'utf8');
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text.replaceAll('AREA/RULE', id));
  }
  return [...templates.keys()];
}
