import fc from 'fast-check';
import type { Gate } from '../gate.ts';
import { type Judgement, type Results, verdictSchema } from '../schema.ts';
import { sampleCheck, sampleResults, sampleShowing, sampleWaiver } from './samples.ts';

/** Seeded, so that a failure on one machine is a failure on all. */
export const seeded = { seed: 20260310, numRuns: 500 };

export const anyVerdict = fc.constantFrom(...verdictSchema.options);

export const anyJudgement: fc.Arbitrary<Judgement> = fc.record({
  name: fc.string({ minLength: 1 }),
  verdict: fc.constantFrom('pass', 'fail', 'known-bug', 'inconclusive'),
  reason: fc.option(fc.string({ unit: fc.constantFrom('a', ' ', '\n', '\r') }), { nil: undefined }),
});

/** Weighted towards what is clear, or hardly any case would be. */
export const mostly = <const T>(usual: T, other: fc.Arbitrary<T>): fc.Arbitrary<T> =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 3 }, other);

const anyOutcome = mostly<string>('pass', fc.constantFrom(...verdictSchema.options, 'outage', 'nuisance', 'missing'));

/** Of the checks a/0 and up. The recorded bugs are called after their impact. */
export const anyRun: fc.Arbitrary<Results> = fc
  .record({
    outcomes: fc.array(anyOutcome, { minLength: 1, maxLength: 3 }),
    ended: mostly<Results['ended']>('finished', fc.constantFrom('finished', 'running')),
    leftovers: mostly<string[]>([], fc.constantFrom([], ['Namespace/stuck'])),
  })
  .map(({ outcomes, ...facts }) =>
    sampleResults({
      ...facts,
      selected: outcomes.map((_, n) => `a/${n}`),
      checks: outcomes.flatMap((outcome, n) => {
        if (outcome === 'outage' || outcome === 'nuisance') return sampleShowing(`a/${n}`, outcome, outcome);
        return outcome === 'missing' ? [] : sampleCheck({ id: `a/${n}`, verdict: verdictSchema.parse(outcome) });
      }),
    }),
  );

export const anyGate: fc.Arbitrary<Gate> = fc.record(
  {
    failOn: fc.constantFrom('data-loss', 'outage', 'nuisance'),
    strict: fc.boolean(),
    waivers: fc.subarray([sampleWaiver({ check: 'a/0' }), sampleWaiver({ check: undefined, bug: 'outage' })]),
    baseline: anyRun,
  },
  { requiredKeys: [] },
);
