import { statSync } from 'node:fs';
import { basename, dirname, relative, resolve } from 'node:path';
import { z } from 'zod';
import { readLocated, readValidated, validated } from '../base/documents.ts';
import { InputError } from '../base/errors.ts';
import { packagePath } from '../base/locations.ts';
import { bugSchema } from '../bugs/bugs.ts';
import type { Check } from '../check/check.ts';
import { operatorEntrySchema } from '../operators/description.ts';
import type { Target } from '../provision/target.ts';
import { declaredBugSchema } from '../results/declared-bugs.ts';
import { statement } from '../results/waivers.ts';
import { platformSchema } from '../sandbox/platform/settings.ts';
import { findConfigFile } from './config-file.ts';
import { importDefault } from './modules.ts';
import { checkSuffix, filesIn, recordsName } from './unloaded.ts';

export interface SetUpContext extends Pick<Target, 'provider' | 'images'> {
  kubeconfig: string;
  context: string;
  /** Applies a file of manifests, with their images mapped. The path is relative to the config. */
  apply: (file: string) => Promise<void>;
}

type SetUp = (context: SetUpContext) => Promise<void>;

export const requiredSubjectSchema = z.enum(['cluster', 'real-operator']);

export const productSchema = z.strictObject({ name: z.string().min(1), version: z.string().min(1) });

const reasonSchema = statement.refine((text) => text !== 'REASON', 'put your own reason in its place');

const scopeEntrySchema = z.union([requiredSubjectSchema, z.strictObject({ notApplicable: reasonSchema })], {
  error: 'expected cluster, real-operator or { notApplicable: REASON }',
});

const configSchema = z.strictObject({
  folders: z.array(z.strictObject({ suites: z.string(), fixtures: z.string() })).default([]),
  builtInChecks: z.boolean().default(true),
  exclude: z.array(z.string().trim().min(1)).default([]),
  images: z.record(z.string(), z.string()).default({}),
  kindConfig: z.string().min(1).optional(),
  platform: platformSchema,
  setUp: z.custom<SetUp>((value) => typeof value === 'function', 'expected a function').optional(),
  operators: z.array(operatorEntrySchema).default([]),
  scope: z.record(z.string().min(1), scopeEntrySchema).default({}),
  product: productSchema.optional(),
  failOn: bugSchema.shape.impact.optional(),
  waivers: z.string().min(1).optional(),
  knownBugs: z.array(declaredBugSchema).default([]),
});

export type Config = z.input<typeof configSchema>;

/** A config with its defaults filled in and its paths made absolute. */
export type LoadedConfig = z.output<typeof configSchema> & { file?: string; operatorChecks?: Check[] };

export function defineConfig(config: Config): Config {
  return config;
}

export async function loadConfig(named: string | undefined): Promise<LoadedConfig> {
  // An unset variable in a pipeline must not have the built-in checks run in place of the user's.
  if (named?.trim() === '') throw new InputError('--config is empty. Give it a file, or leave it out.');
  const config = await readConfig(named ?? findConfigFile(Object.keys(configSchema.shape)));
  for (const note of folderNotes(config)) console.warn(`relapse: ${note}`);
  return config;
}

/** Either may be meant, as in a project that is just begun, or one that keeps a config for the built-in checks alone. */
function folderNotes({ file, folders }: LoadedConfig): string[] {
  const holdsAny = (folder: string): boolean =>
    filesIn(folder).some(
      (path) => path.endsWith(checkSuffix) || recordsName.test(basename(path)) || basename(path) === 'symptoms.ts',
    );
  const usual = resolve(dirname(file ?? '.'), 'suites');
  if (folders.length === 0 && usual !== packagePath('suites') && isFolder(usual) && holdsAny(usual)) {
    const remedy = `Put folders: [{ suites: 'suites', fixtures: 'fixtures' }] in ${file ?? 'a relapse.config.yaml'}.`;
    return [`The checks and records in ${relative('.', usual)} are not loaded. ${remedy}`];
  }
  return folders
    .filter(({ suites }) => isFolder(suites) && !holdsAny(suites))
    .map(({ suites }) => `The config names the folder "${suites}", which has no *${checkSuffix} and no bugs.yaml.`);
}

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;

export const isCode = (file: string): boolean => /\.[cm]?[jt]s$/.test(file);

export async function readConfig(file: string | undefined): Promise<LoadedConfig> {
  if (!file) return configSchema.parse({});
  const config = isCode(file)
    ? validated(file, await importDefault(resolve(file)), configSchema)
    : await readValidated(file, configSchema);
  const beside = (path: string): string => resolve(dirname(file), path);
  const loaded = {
    ...config,
    file: resolve(file),
    folders: config.folders.map(({ suites, fixtures }) => ({ suites: beside(suites), fixtures: beside(fixtures) })),
    kindConfig: config.kindConfig && beside(config.kindConfig),
    waivers: config.waivers && beside(config.waivers),
  };
  if (config.operators.length === 0) return loaded;
  const [located] = isCode(file) ? [] : await readLocated(file);
  const { readOperators } = await import('./operators.ts');
  return { ...loaded, ...(await readOperators(loaded, located?.placeOf ?? (() => file))) };
}
