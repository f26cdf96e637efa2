import { chai, expect as vitestExpect, type Assertion, type ExpectStatic } from 'vitest';
import { Site } from '../base/site.ts';
import { requireFinite } from './numbers.ts';
import { inPlainWords } from './plain-words.ts';
import { claimRefusalsQuotedIn } from './refusals.ts';
import { currentStep, tracked, type StepContext } from './step-context.ts';

// A Secret's value that was cut short could not be recognised and masked.
chai.config.truncateThreshold = 0;

type Matchers = 'any' | 'anything' | 'arrayContaining' | 'objectContaining' | 'stringContaining' | 'stringMatching';

/** vitest's `expect`, counted. It has no `soft` and no `poll`: the first would hide a violation from the verdict. */
export const expect: (<T>(value: T, message?: string) => Assertion<T>) & Pick<ExpectStatic, Matchers> = Object.assign(
  <T>(value: T, message?: string): Assertion<T> =>
    counted(vitestExpect(value, message), { step: currentStep(), value, what: message, negated: false }),
  {
    any: vitestExpect.any,
    anything: vitestExpect.anything,
    arrayContaining: vitestExpect.arrayContaining,
    objectContaining: vitestExpect.objectContaining,
    stringContaining: vitestExpect.stringContaining,
    stringMatching: vitestExpect.stringMatching,
  },
);

interface Claim {
  step: StepContext;
  value: unknown;
  what?: string;
  negated: boolean;
}

/** Only a matcher that is called counts: `expect(value)` and `expect(value).toBe` assert nothing. */
function counted<T extends object>(assertion: T, claim: Claim): T {
  const { step, value, negated } = claim;
  return new Proxy(assertion, {
    get(_, name) {
      const member: unknown = Reflect.get(assertion, name);
      if (name === 'not') return counted(member as object, { ...claim, negated: true });
      if (name === 'resolves' || name === 'rejects') return counted(member as object, claim);
      if (typeof member !== 'function') return member;
      return (...args: unknown[]): unknown => {
        const site = new Site();
        step.assertions += 1;
        step.judged = value;
        const vet = (actual: unknown): void => {
          if (name !== 'toBeNaN') vetNumbers(claim, actual, args, site);
        };
        const held = (): void => {
          if (!negated) claimRefusalsQuotedIn(step, value, args);
        };
        vet(value);
        let outcome: unknown;
        try {
          outcome = Reflect.apply(member, assertion, args);
        } catch (error) {
          throw Object.assign(error as Error, { observed: inPlainWords(claim, String(name), args) });
        }
        const isPending = typeof outcome === 'object' && outcome !== null && 'then' in outcome;
        if (!isPending) {
          held();
          return outcome;
        }
        return tracked(step, site, async () => {
          const [actual, matched] = await Promise.allSettled([Promise.resolve(value), Promise.resolve(outcome)]);
          if (actual.status === 'fulfilled') vet(actual.value);
          if (matched.status === 'rejected') throw matched.reason;
          held();
        });
      };
    },
  });
}

function vetNumbers({ step, what = 'a number' }: Claim, actual: unknown, args: unknown[], site: Site): void {
  try {
    requireFinite(actual, what, site);
    for (const argument of args) requireFinite(argument, `what ${what} is compared with`, site);
  } catch (error) {
    step.failures.push(site);
    throw error;
  }
}
