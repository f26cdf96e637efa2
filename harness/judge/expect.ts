import { chai, expect as vitestExpect, type Assertion, type ExpectStatic } from 'vitest';
import { Site } from '../base/site.ts';
import { requireFinite } from './numbers.ts';
import { Mistake } from './outcomes.ts';
import { brokenMatcher } from './plain-words.ts';
import { claimRefusalsQuotedIn } from './refusals.ts';
import { currentStep, isWaiting, tracked, type StepContext } from './step-context.ts';

// A Secret's value that was cut short could not be recognised and masked.
chai.config.truncateThreshold = 0;

type Matchers = 'any' | 'anything' | 'arrayContaining' | 'objectContaining' | 'stringContaining' | 'stringMatching';

/** vitest's `expect`, counted. It has no `soft` and no `poll`: the first would hide a violation from the verdict. */
export const expect: (<T>(value: T, message?: string) => Assertion<T>) & Pick<ExpectStatic, Matchers> = Object.assign(
  <T>(value: T, message?: string): Assertion<T> => {
    const claim = { step: currentStep(), site: new Site(), value, what: message, negated: false, awaited: false };
    claim.step.openExpects.add(claim.site);
    return counted(vitestExpect(value, message), claim);
  },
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
  site: Site;
  value: unknown;
  what?: string;
  negated: boolean;
  /** It is about what a promise comes to. */
  awaited: boolean;
}

/** Only a matcher that is called counts: `expect(value)` and `expect(value).toBe` assert nothing. */
function counted<T extends object>(assertion: T, claim: Claim): T {
  const { step, site, value, negated } = claim;
  return new Proxy(assertion, {
    get(_, name) {
      const member: unknown = Reflect.get(assertion, name);
      if (name === 'not') return counted(member as object, { ...claim, negated: true });
      if (name === 'resolves' || name === 'rejects') return counted(member as object, { ...claim, awaited: true });
      // chai's chains assert as they are read.
      if (name === 'to') step.openExpects.delete(site);
      if (typeof member !== 'function') return member;
      return (...args: unknown[]): unknown => {
        step.openExpects.delete(site);
        step.assertions += 1;
        step.judged = value;
        const vet = (actual: unknown): void => {
          if (name !== 'toBeNaN') vetNumbers(claim, actual, args);
        };
        const held = (): void => {
          if (!negated) claimRefusalsQuotedIn(step, value, args);
        };
        // A wait's own state or reading may fail as often as it likes.
        const failures = isWaiting() ? [] : step.failedMatchers;
        let outcome: unknown;
        try {
          if (value instanceof Promise && !claim.awaited)
            throw new Mistake(site, 'expect was given a promise; await it');
          vet(value);
          outcome = Reflect.apply(member, assertion, args);
        } catch (error) {
          failures.push(site);
          throw Object.assign(error as Error, { observed: brokenMatcher(claim, String(name), args) });
        }
        const isPending = typeof outcome === 'object' && outcome !== null && 'then' in outcome;
        if (!isPending) {
          held();
          return outcome;
        }
        return tracked(step, site, async () => {
          const [actual, matched] = await Promise.allSettled([Promise.resolve(value), Promise.resolve(outcome)]);
          if (actual.status === 'fulfilled') vet(actual.value);
          if (matched.status === 'fulfilled') return held();
          failures.push(site);
          throw matched.reason;
        });
      };
    },
  });
}

function vetNumbers({ site, what = 'a number' }: Claim, actual: unknown, args: unknown[]): void {
  requireFinite(actual, what, site);
  for (const argument of args) requireFinite(argument, `what ${what} is compared with`, site);
}
