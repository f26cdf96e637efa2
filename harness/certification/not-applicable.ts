import { z } from 'zod';
import type { CheckResult } from '../results/schema.ts';
import { areaOf } from '../results/verdicts.ts';
import { statement } from '../results/waivers.ts';

/** An area or a check whose skips do not hold a certification back. Its checks are run all the same. */
export const exemptionSchema = z.object({ name: statement, reason: statement });
export type Exemption = z.infer<typeof exemptionSchema>;

export const exemptionUseSchema = exemptionSchema.extend({
  skipped: z
    .array(z.object({ id: z.string(), reason: z.string() }))
    .describe('The skips that it covers, each with the reason that the run gave. With none, it is unused.'),
});
export type ExemptionUse = z.infer<typeof exemptionUseSchema>;

/** Only a skip is ever covered. A check's own declaration goes before its area's. */
export function exemptionFor({ id, verdict }: CheckResult, exemptions: Exemption[] = []): Exemption | undefined {
  if (verdict !== 'skipped') return undefined;
  return exemptions.find(({ name }) => name === id) ?? exemptions.find(({ name }) => name === areaOf(id));
}

export function usesOf(exemptions: Exemption[], checks: CheckResult[]): ExemptionUse[] {
  return exemptions.map((exemption) => ({
    ...exemption,
    skipped: checks
      .filter((check) => exemptionFor(check, exemptions) === exemption)
      .map(({ id, reason }) => ({ id, reason })),
  }));
}
