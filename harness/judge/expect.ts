import { chai, expect as vitestExpect, type Assertion, type ExpectStatic } from 'vitest';
import { currentStep, tracked, type StepContext } from './step-context.ts';

// A Secret's value that was cut short could not be recognised and masked.
chai.config.truncateThreshold = 0;

type Matchers = 'any' | 'anything' | 'arrayContaining' | 'objectContaining' | 'stringContaining' | 'stringMatching';

/** vitest's `expect`, counted. It has no `soft` and no `poll`: the first would hide a violation from the verdict. */
export const expect: (<T>(value: T, message?: string) => Assertion<T>) & Pick<ExpectStatic, Matchers> = Object.assign(
  <T>(value: T, message?: string): Assertion<T> => counted(vitestExpect(value, message), currentStep()),
  {
    any: vitestExpect.any,
    anything: vitestExpect.anything,
    arrayContaining: vitestExpect.arrayContaining,
    objectContaining: vitestExpect.objectContaining,
    stringContaining: vitestExpect.stringContaining,
    stringMatching: vitestExpect.stringMatching,
  },
);

/** Only a matcher that is called counts: `expect(value)` and `expect(value).toBe` assert nothing. */
function counted<T extends object>(assertion: T, step: StepContext): T {
  return new Proxy(assertion, {
    get(_, name) {
      const member: unknown = Reflect.get(assertion, name);
      if (name === 'not' || name === 'resolves' || name === 'rejects') return counted(member as object, step);
      if (typeof member !== 'function') return member;
      return (...args: unknown[]): unknown => {
        step.assertions += 1;
        const outcome: unknown = Reflect.apply(member, assertion, args);
        const isPending = typeof outcome === 'object' && outcome !== null && 'then' in outcome;
        return isPending ? tracked(step, async () => outcome) : outcome;
      };
    },
  });
}
