import { basename } from 'node:path';
import { z } from 'zod';
import { validated } from '../base/documents.ts';
import type { Bug } from '../bugs/bugs.ts';
import type { ScanTest } from '../check/symptom.ts';
import { foldersOf } from './catalogue.ts';
import { callable } from './check-schema.ts';
import type { LoadedConfig } from './config.ts';
import { importDefault } from './modules.ts';
import { filesIn } from './unloaded.ts';

const kind = z.object({ apiVersion: z.string(), kind: z.string() });

/** The symptoms and tests of exposure of every symptoms.ts in the folders of checks. */
export async function loadScanTests(config: LoadedConfig, bugs: Bug[]): Promise<ScanTest[]> {
  const schema = z.array(
    z.strictObject({
      bug: z.string().refine((id) => bugs.some((bug) => bug.id === id), 'expected the id of a bug in a bugs.yaml'),
      shows: z.string(),
      kind: z.union([kind, z.array(kind).min(1)]),
      fieldSelector: z.string().optional(),
      suspect: callable,
      beside: z.record(z.string(), z.strictObject({ kind, note: callable })).optional(),
      narrow: callable.optional(),
      confirm: callable.optional(),
      onlyWhereListed: z.boolean().optional(),
      onlyOnUpgrade: z.boolean().optional(),
      isExposure: z.boolean().optional(),
    }),
  );
  const tests: ScanTest[] = [];
  for (const file of foldersOf(config).flatMap(({ suites }) => filesIn(suites))) {
    if (basename(file) !== 'symptoms.ts') continue;
    tests.push(...(validated(file, await importDefault(file), schema) as ScanTest[]));
  }
  return tests;
}
