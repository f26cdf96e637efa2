import { messageOf } from '../base/errors.ts';
import { describeValue } from '../observe/states.ts';
import type { Step } from '../observe/timeline.ts';
import type { Judgement } from '../results/schema.ts';
import { Inconclusive, Unmet, Violation } from './outcomes.ts';
import { newStepContext, withinStep } from './step-context.ts';

export interface VerifyOptions {
  /** Whether a violation is the reported bug itself. Without it, a violation is never a known bug. */
  signature?: () => boolean;
}

export interface StepHooks {
  announce(waitingFor: string): void;
  afterGiven(name: string): Promise<void>;
  /** Whether the check lists this judgement as broken on the release at hand. */
  isListed(judgement: string): boolean;
}

/** Keeps setting the scene apart from judging it, which is what decides a verdict. */
export class Steps {
  readonly taken: Step[] = [];
  readonly judgements: Judgement[] = [];

  constructor(private readonly hooks: StepHooks) {}

  /** Sets part of the scene. If it goes wrong the check is inconclusive, never red. */
  readonly given = async <T>(name: string, work: () => T | Promise<T>): Promise<T> => {
    try {
      const value = await this.take('given', name, work);
      await this.hooks.afterGiven(name);
      return value;
    } catch (error) {
      if (error instanceof Unmet) throw error;
      const { expected, lastSeen } = particulars(error);
      throw new Inconclusive(`given ${name}: ${messageOf(error)}`, expected, lastSeen);
    }
  };

  /** Judges, records the outcome and goes on. Resolves to whether the rule held. */
  readonly verify = async (name: string, judge: () => unknown, options: VerifyOptions = {}): Promise<boolean> => {
    try {
      await this.take('verify', name, judge);
      this.judgements.push({ name, verdict: 'pass' });
      return true;
    } catch (error) {
      const red = (): Judgement['verdict'] =>
        this.hooks.isListed(name) && hasSignature(options) ? 'known-bug' : 'fail';
      const verdict = isViolation(error) ? red() : 'inconclusive';
      this.judgements.push({ name, verdict, reason: messageOf(error), ...particulars(error) });
      return false;
    }
  };

  get unfinished(): Step | undefined {
    return this.taken.find((step) => step.to === undefined);
  }

  private async take<T>(type: Step['type'], name: string, work: () => T | Promise<T>): Promise<T> {
    const step: Step = { type, name, from: Date.now(), held: false };
    const context = newStepContext(type === 'verify', (waitingFor) => this.hooks.announce(`${name}: ${waitingFor}`));
    this.taken.push(step);
    this.hooks.announce(name);
    try {
      const value = await withinStep(context, work);
      if (context.openWaits > 0) throw new Inconclusive('a wait was not awaited');
      if (context.judging && context.failedWaits > 0) throw new Inconclusive('a wait failed, and was not heeded');
      if (context.judging && context.assertions === 0) throw new Inconclusive('the judgement asserted nothing');
      step.held = true;
      return value;
    } finally {
      step.to = Date.now();
    }
  }
}

/** A signature that cannot even be read is not the reported one. */
function hasSignature({ signature }: VerifyOptions): boolean {
  try {
    return signature?.() === true;
  } catch {
    return false;
  }
}

function isViolation(error: unknown): boolean {
  return error instanceof Violation || (error instanceof Error && error.name === 'AssertionError');
}

export function particulars(error: unknown): Pick<Judgement, 'expected' | 'lastSeen'> {
  if (error instanceof Violation || error instanceof Inconclusive) {
    return { expected: error.expected, lastSeen: error.lastSeen };
  }
  if (!isViolation(error)) return {};
  const { expected, actual } = error as { expected?: unknown; actual?: unknown };
  return { expected: expected === undefined ? undefined : describeValue(expected), lastSeen: describeValue(actual) };
}
