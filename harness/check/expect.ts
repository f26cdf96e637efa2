import { expect as vitestExpect, type Assertion, type ExpectStatic } from 'vitest';
import { currentStep } from './step-context.ts';

type Matchers = 'any' | 'anything' | 'arrayContaining' | 'objectContaining' | 'stringContaining' | 'stringMatching';

/** vitest's `expect`, counted. It has no `soft` and no `poll`: the first would hide a violation from the verdict. */
export const expect: (<T>(value: T, message?: string) => Assertion<T>) & Pick<ExpectStatic, Matchers> = Object.assign(
  <T>(value: T, message?: string): Assertion<T> => {
    const step = currentStep();
    // Counted when a matcher is reached for, since `expect(value)` alone asserts nothing.
    return new Proxy(vitestExpect(value, message), {
      get(assertion, matcher) {
        step.assertions += 1;
        const member: unknown = Reflect.get(assertion, matcher);
        return member;
      },
    });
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
