// What every wait does, whichever way it judges.
import { Site } from '../base/site.ts';
import { Reading } from '../observe/reading.ts';
import { describeValue, relevantPart, type State } from '../observe/states.ts';
import { Subject } from '../observe/subject.ts';
import { timeouts } from '../observe/timeouts.ts';
import { fieldsOf } from './fields.ts';
import { requireFinite } from './numbers.ts';
import { requireReadable, type OptionReader } from './options.ts';
import { Mistake } from './outcomes.ts';
import { claimRefusalsQuotedIn } from './refusals.ts';
import { requireFittingShape } from './shapes.ts';
import { currentStep, tracked, type StepContext } from './step-context.ts';

/** Counts the wait as one of its step's assertions, and refuses options or a state that it could not act on. */
export function asWait<T, Result>(
  subject: Subject<T>,
  claim: {
    name: OptionReader;
    waitingFor: string;
    state: unknown;
    options: { within?: number; patience?: number; during?: number };
  },
  wait: (step: StepContext, site: Site) => Promise<Result>,
): Promise<Result> {
  const [step, site] = [currentStep(), new Site()];
  step.announce(`${subject.label} to be ${claim.waitingFor}`);
  step.assertions += 1;
  step.doubts.delete(subject);
  if (step.role !== 'background') step.activity?.subjects.add(subject as Subject<unknown>);
  return tracked(step, site, async () => {
    requireReadable(claim.name, claim.options, site);
    if (step.role === 'judgement' && claim.options.patience !== undefined && claim.options.within === undefined)
      throw new Mistake(site, `${claim.name} does not read "patience" in a judgement, where the window is "within"`);
    requireFittingShape(subject, claim.state, site);
    for (const { value } of fieldsOf(claim.state, [])) requireFinite(value, 'a number in the state', site);
    const note = { subject, role: step.role, state: claim.state, waitingFor: claim.waitingFor, from: Date.now() };
    return wait(step, site).finally(() => subject.recorder.waits.push({ ...note, to: Date.now() }));
  });
}

/** A dead end can come about by time alone, with no change to wake a wait. */
const longestPauseMs = 1000;

export async function pause<T>(subject: Subject<T>, atMostMs: number): Promise<void> {
  subject.recorder.stopped.throwIfAborted();
  subject.poll();
  await subject.recorder.nextChange(Math.min(atMostMs, subject instanceof Reading ? timeouts.poll : longestPauseMs));
}

export interface Sample<T> {
  index: number;
  value: T | undefined;
}

/** Each call returns the samples that no earlier call has. */
export function cursor<T>(subject: Subject<T>, start: number): () => Sample<T>[] {
  let next = start;
  return () =>
    subject
      .samples()
      .slice(next)
      .map((value) => ({ index: next++, value }));
}

/** A watch's newest sample is the present; a reading's is the past. */
export function presentOf<T>(subject: Subject<T>): number {
  const count = subject.samples().length;
  return subject instanceof Reading ? count : Math.max(0, count - 1);
}

/** For a reading that a verdict is about to rest on. */
export function vetReading<T>(subject: Subject<T>, value: unknown, site: Site): void {
  if (subject instanceof Reading) requireFinite(value, subject.label, site);
}

/** A state that held, and that asks about a refusal's words, shows that the check knows who refused. */
export function claimPolledRefusal(step: StepContext, wanted: unknown, value: unknown): void {
  if (!step.polledRefusal) return;
  claimRefusalsQuotedIn(step, value, [wanted]);
  if (fieldsOf(wanted, [value]).some(({ path, traced }) => traced && path[0] === 'message'))
    step.polledRefusal = undefined;
}

export function describeSample<T>(value: T | undefined, about: State<T>): string {
  return value === undefined ? 'gone' : describeValue(relevantPart<T>(value, about));
}
