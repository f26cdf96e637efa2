import { z } from 'zod';
import type { Judgement } from './schema.ts';
import { statement } from './waivers.ts';

/** A bug of the user's own build, which the config declares. */
export const declaredBugSchema = z.strictObject({
  check: statement,
  breaks: statement,
  shows: statement,
  report: z.url({ protocol: /^https?$/, error: 'expected a link such as https://bugs.example.com/123' }),
});
export type DeclaredBug = z.infer<typeof declaredBugSchema>;

/** Goes by what was last seen. A reason mostly repeats what was expected, which every failure of a judgement shares. */
export function explains({ breaks, shows }: DeclaredBug, { name, lastSeen = '' }: Omit<Judgement, 'verdict'>): boolean {
  return name === breaks && evenlySpaced(lastSeen).includes(evenlySpaced(shows));
}

/** Those of a check's declared bugs that its judgements show. */
export function declaredBugsShown(bugs: DeclaredBug[], judgements: Judgement[]): DeclaredBug[] {
  const excused = judgements.filter(({ verdict }) => verdict === 'known-bug');
  return bugs.filter((bug) => excused.some((judgement) => explains(bug, judgement)));
}

/** Text that is copied from a report comes with that report's indentation and line breaks. */
function evenlySpaced(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
