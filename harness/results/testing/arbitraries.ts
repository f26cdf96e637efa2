import fc from 'fast-check';
import { type Judgement, verdictSchema } from '../schema.ts';

/** Seeded, so that a failure on one machine is a failure on all. */
export const seeded = { seed: 20260310, numRuns: 500 };

export const anyVerdict = fc.constantFrom(...verdictSchema.options);

export const anyJudgement: fc.Arbitrary<Judgement> = fc.record({
  name: fc.string({ minLength: 1 }),
  verdict: fc.constantFrom('pass', 'fail', 'known-bug', 'inconclusive'),
  reason: fc.option(fc.string({ unit: fc.constantFrom('a', ' ', '\n', '\r') }), { nil: undefined }),
});
