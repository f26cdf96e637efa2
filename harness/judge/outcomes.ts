import { Site } from '../base/site.ts';
import { isStatus } from '../kube/errors.ts';
import { describeValue } from '../observe/states.ts';
import type { Judgement } from '../results/schema.ts';
import { nextSteps, type NextStep } from './next-steps.ts';

type Particulars = Pick<Judgement, 'observed' | 'expected' | 'lastSeen'>;

/** The cluster broke the rule. Only a judgement can end this way; anywhere else it counts as `Inconclusive`. */
export class Violation extends Error {
  override name = 'Violation';

  constructor(
    message: string,
    readonly seen: Particulars,
    /** What `lastSeen` describes. */
    readonly actual: unknown,
  ) {
    super(message);
  }
}

/** The scene could not be set, or what happened could not be seen. */
export class Inconclusive extends Error {
  override name = 'Inconclusive';

  constructor(
    message: string,
    public nextStep?: NextStep,
    readonly seen: Particulars = {},
  ) {
    super(message);
  }
}

/** No verdict can stand on what the check's author wrote at this place. */
export class Mistake extends Inconclusive {
  constructor(site: Site | string, message: string, nextStep: NextStep = nextSteps.mistake) {
    super(`${message} (${site.toString()})`, nextStep);
  }
}

/** The cluster lacks something that a check needs, so the check is skipped. */
export class Unmet extends Error {
  override name = 'Unmet';

  constructor(
    missing: string,
    readonly remedy: string,
  ) {
    super(missing);
  }
}

export const permissionRemedy = 'Grant the role in docs/rbac.yaml.';

/** Tells RBAC's refusals from those of admission, which share their status code. */
export function lacksPermission(error: unknown): boolean {
  return isStatus(error, 403) && /User ".*" cannot \w+ |is attempting to grant RBAC/.test(error.serverMessage);
}

export function isViolation(error: unknown): boolean {
  return error instanceof Violation || (error instanceof Error && error.name === 'AssertionError');
}

export function particulars(error: unknown): Particulars {
  if (error instanceof Inconclusive || error instanceof Violation) return error.seen;
  if (!isViolation(error)) return {};
  const { observed, expected, actual } = error as { observed?: string; expected?: unknown; actual?: unknown };
  return {
    observed,
    expected: expected === undefined ? undefined : describeValue(expected),
    lastSeen: describeValue(actual),
  };
}
