import { basename } from 'node:path';
import { z } from 'zod';
import { validated } from '../base/documents.ts';
import type { Bug } from '../bugs/bugs.ts';
import type { Symptom } from '../check/symptom.ts';
import { foldersOf } from './catalogue.ts';
import { callable } from './check-schema.ts';
import type { LoadedConfig } from './config.ts';
import { importDefault } from './modules.ts';
import { filesIn } from './unloaded.ts';

/** Those of every symptoms.ts in the folders of checks. */
export async function loadSymptoms(config: LoadedConfig, bugs: Bug[]): Promise<Symptom[]> {
  const schema = z.array(
    z.strictObject({
      bug: z.string().refine((id) => bugs.some((bug) => bug.id === id), 'expected the id of a bug in a bugs.yaml'),
      shows: z.string(),
      kind: z.object({ apiVersion: z.string(), kind: z.string() }),
      fieldSelector: z.string().optional(),
      suspect: callable,
      confirm: callable.optional(),
    }),
  );
  const symptoms: Symptom[] = [];
  for (const file of foldersOf(config).flatMap(({ suites }) => filesIn(suites))) {
    if (basename(file) !== 'symptoms.ts') continue;
    symptoms.push(...(validated(file, await importDefault(file), schema) as Symptom[]));
  }
  return symptoms;
}
