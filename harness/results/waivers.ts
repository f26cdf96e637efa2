import { z } from 'zod';

export const statement = z.string().regex(/\S/, 'must not be blank');

export const waiverSchema = z
  .strictObject({
    // YAML reads a report's bare number as a number.
    bug: z.union([statement, z.int().transform(String)], { error: "expected a bug's id, number or link" }).optional(),
    check: statement.optional(),
    reason: statement,
    owner: statement,
    expires: z.iso.date({
      error: ({ input }) => `expected a real date written YYYY-MM-DD, got ${JSON.stringify(input) ?? 'none'}`,
    }),
  })
  .refine(({ bug, check }) => (bug === undefined) !== (check === undefined), 'give either bug or check, and not both');
export type Waiver = z.infer<typeof waiverSchema>;

/** The id of the bug or the check that it is for. */
export function waivedName({ bug, check }: Waiver): string {
  return bug ?? check ?? '';
}

export const waiverListSchema = z.array(waiverSchema).superRefine((waivers, context) => {
  const names = waivers.map(waivedName);
  for (const [index, name] of names.entries()) {
    if (names.indexOf(name) === index) continue;
    const path = [index, waivers[index]?.bug === undefined ? 'check' : 'bug'];
    context.addIssue({ code: 'custom', path, message: `"${name}" already has a waiver` });
  }
});

export const waiversSchema = z.strictObject({ waivers: waiverListSchema });

const dayMs = 24 * 60 * 60 * 1000;

/** A waiver holds through the end of its day, UTC. Judging by the run's start lets a folder verify years later. */
export function holdsAt(waiver: Waiver, startedAt: string): boolean {
  return Date.parse(startedAt) < Date.parse(`${waiver.expires}T00:00:00Z`) + dayMs;
}
