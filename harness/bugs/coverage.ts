import { z } from 'zod';
import { releaseSchema } from './bugs.ts';

const count = z.int().nonnegative();

export const coverageSchema = z.object({
  schemaVersion: z.literal(1),
  /** The day on which the release notes were compared with the records. */
  date: z.iso.date(),
  /** The fixes that the notes list. A fix counts once for each minor whose notes have it. */
  fixes: count,
  /** Those of them that have a record. */
  recorded: count,
  /** By minor, such as 1.34: the last release whose notes were read. Nothing is known of a later one. */
  newest: z.record(z.string().regex(/^\d+\.\d+$/), releaseSchema),
});

/** How much of Kubernetes' release notes the built-in records hold. */
export type Coverage = Omit<z.infer<typeof coverageSchema>, 'schemaVersion'>;
