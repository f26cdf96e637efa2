import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { readValidated, validated } from '../base/documents.ts';
import { InputError } from '../base/errors.ts';
import type { Target } from '../provision/target.ts';
import { bugSchema } from '../results/bugs.ts';
import { productSchema, requiredSubjectSchema } from '../results/certification.ts';
import { declaredBugSchema } from '../results/declared-bugs.ts';
import { statement } from '../results/waivers.ts';
import { platformSchema } from '../sandbox/platform/settings.ts';
import { importDefault } from './modules.ts';

export interface SetUpContext extends Pick<Target, 'provider' | 'images'> {
  kubeconfig: string;
  context: string;
  /** Applies a file of manifests, with their images mapped. The path is relative to the config. */
  apply: (file: string) => Promise<void>;
}

type SetUp = (context: SetUpContext) => Promise<void>;

const reasonSchema = statement.refine((text) => text !== 'REASON', 'put your own reason in its place');

const scopeEntrySchema = z.union([requiredSubjectSchema, z.strictObject({ notApplicable: reasonSchema })], {
  error: 'expected cluster, real-operator or { notApplicable: REASON }',
});

const configSchema = z.strictObject({
  folders: z.array(z.strictObject({ suites: z.string(), fixtures: z.string() })).default([]),
  builtInChecks: z.boolean().default(true),
  exclude: z.array(z.string().trim().min(1)).default([]),
  images: z.record(z.string(), z.string()).default({}),
  kindConfig: z.string().optional(),
  platform: platformSchema,
  setUp: z.custom<SetUp>((value) => typeof value === 'function', 'expected a function').optional(),
  scope: z.record(z.string().min(1), scopeEntrySchema).default({}),
  product: productSchema.optional(),
  failOn: bugSchema.shape.impact.optional(),
  waivers: z.string().optional(),
  knownBugs: z.array(declaredBugSchema).default([]),
});

export type Config = z.input<typeof configSchema>;

/** A config with its defaults filled in and its paths made absolute. */
export type LoadedConfig = z.output<typeof configSchema> & { file?: string };

export function defineConfig(config: Config): Config {
  return config;
}

const usualNames = ['ts', 'yaml', 'yml', 'json'].map((extension) => `relapse.config.${extension}`);

export async function loadConfig(named: string | undefined): Promise<LoadedConfig> {
  const present = named ? [named] : usualNames.filter((name) => existsSync(name));
  if (present.length > 1) throw new InputError(`Both ${present.join(' and ')} exist. Choose one with --config.`);
  const [file] = present;
  if (!file) return configSchema.parse({});
  const config = /\.m?[jt]s$/.test(file)
    ? validated(file, await importDefault(resolve(file)), configSchema)
    : await readValidated(file, configSchema);
  const beside = (path: string): string => resolve(dirname(file), path);
  return {
    ...config,
    file: resolve(file),
    folders: config.folders.map(({ suites, fixtures }) => ({ suites: beside(suites), fixtures: beside(fixtures) })),
    kindConfig: config.kindConfig && beside(config.kindConfig),
    waivers: config.waivers && beside(config.waivers),
  };
}
