import { z } from 'zod';

export const statement = z.string().regex(/\S/, 'must not be blank');

export const waiverSchema = z.strictObject({
  check: statement,
  reason: statement,
  owner: statement,
  expires: z.iso.date({
    error: ({ input }) => `expected a real date written YYYY-MM-DD, got ${JSON.stringify(input) ?? 'none'}`,
  }),
});
export type Waiver = z.infer<typeof waiverSchema>;

export const waiverListSchema = z.array(waiverSchema).superRefine((waivers, context) => {
  for (const [index, { check }] of waivers.entries()) {
    if (waivers.findIndex((waiver) => waiver.check === check) < index) {
      context.addIssue({ code: 'custom', path: [index, 'check'], message: `"${check}" already has a waiver` });
    }
  }
});

export const waiversSchema = z.strictObject({ waivers: waiverListSchema });

const dayMs = 24 * 60 * 60 * 1000;

/** A waiver holds through the end of its day, UTC. Judging by the run's start lets a folder verify years later. */
export function holdsAt(waiver: Waiver, startedAt: string): boolean {
  return Date.parse(startedAt) < Date.parse(`${waiver.expires}T00:00:00Z`) + dayMs;
}
