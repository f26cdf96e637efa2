import { messageOf } from '../base/errors.ts';
import { Site } from '../base/site.ts';
import { Reading } from '../observe/reading.ts';
import { describeState, isStale, matches, type State } from '../observe/states.ts';
import { Collection, isNow, latestOf, objectsOf, RecordedSubject, Subject } from '../observe/subject.ts';
import { timeouts } from '../observe/timeouts.ts';
import { nextStepFor } from './causes.ts';
import { send, type Control, type SentControl } from './controls.ts';
import { deadEnd, idleComponent, imageAwaited, pointOfNoReturn, unplacedPod } from './dead-ends.ts';
import { endAskedFor } from './interference.ts';
import { nextSteps, type NextStep } from './next-steps.ts';
import { Inconclusive, Violation } from './outcomes.ts';
import { brokenWait } from './plain-words.ts';
import { isAbsence, refuseComeback, requireSeen } from './presence.ts';
import { readOf, refuseGaps, type Read } from './reads.ts';
import { refuseImpossibleFields, requireRealFields } from './real-fields.ts';
import { requireFittingShape } from './shapes.ts';
import type { StepContext } from './step-context.ts';
import {
  asWait,
  claimPolledRefusal,
  cursor,
  describeSample,
  pause,
  presentOf,
  vetReading,
  type Sample,
} from './waiting.ts';

export interface EventuallyOptions {
  /** In a judgement, the window that is part of the rule. In a scene, time on top of the usual allowance. */
  within?: number;
  /** Started half-way through the window. A missed deadline is red only if this was handled by then. */
  control?: Control;
  /** Instead, for a control that would itself put the subject right: started when the window has closed. */
  controlAfterwards?: Control;
  /** In a scene, the allowance to use instead of the usual one. It scales in the same way. */
  patience?: number;
}

/** Waits for a state, counting the present one and every one after it, however brief. */
export function eventually<T>(
  subject: Subject<T>,
  wanted: NoInfer<State<T>>,
  options: EventuallyOptions = {},
): Promise<T> {
  return asWait(
    subject,
    { name: 'eventually', waitingFor: describeState(wanted), state: wanted, options },
    async (step, site) => {
      const known = subject.samples().length;
      const { index, value, start } = await arrival(subject, wanted, options, step, site);
      if (start && index < known && !isAbsence(value)) start.tested = wanted;
      const { activity } = step;
      if (step.role === 'judgement' && activity && subject instanceof RecordedSubject && isAbsence(value)) {
        const went = { index, at: Date.now(), writes: activity.writes.length };
        step.doubts.set(subject, () => refuseComeback(subject, went, activity, site));
      }
      return value ?? latestOf(subject);
    },
  );
}

/** The first sample in the state, from the present one on. What a pass would rest on is left with the step. */
export async function arrival<T>(
  subject: Subject<T>,
  wanted: State<T>,
  options: EventuallyOptions,
  step: StepContext,
  site: Site,
): Promise<Sample<T> & { start?: Read }> {
  const judging = step.role === 'judgement';
  const began = Date.now();
  const start = judging ? readOf(subject, 'future', site) : undefined;
  const expectEnds = (arrived: unknown[]): void => {
    const end = subject instanceof RecordedSubject && endAskedFor(wanted, arrived);
    if (end) for (const { metadata } of objectsOf(subject)) step.activity?.[end].add(metadata.uid);
  };

  expectEnds([]);
  const arrived = await search(subject, wanted, options, judging, site).catch(async (error: unknown) => {
    requireFittingShape(subject, wanted, site);
    if (judging) await refuseImpossibleFields(subject, wanted, site);
    throw error;
  });
  expectEnds([arrived.value]);
  step.arrivals.push({ subject: subject as Subject<unknown>, value: arrived.value });
  step.judged = arrived.value;
  if (!start) return arrived;

  vetReading(subject, arrived.value, site);
  claimPolledRefusal(step, wanted, arrived.value);
  if (subject instanceof RecordedSubject) refuseGaps(subject, began, site);
  if (subject instanceof Collection) requireSeen(subject, site);
  step.reads.push(start);
  step.doubts.set(start, () => requireRealFields(subject, wanted, site));
  return { ...arrived, start };
}

async function search<T>(
  subject: Subject<T>,
  wanted: State<T>,
  options: EventuallyOptions,
  judging: boolean,
  site: Site,
): Promise<Sample<T>> {
  const within = judging
    ? (options.within ?? timeouts.controller)
    : (options.within ?? 0) + (options.patience ?? timeouts.scene) * subject.recorder.timeoutScale;
  const goal = describeState(wanted);
  const began = Date.now();
  const unread = cursor(subject, presentOf(subject));
  const next = (): Sample<T> | undefined =>
    unread().find(({ value }) => matches(value, wanted) && !isStale(value, wanted));
  const seen = (): Inconclusive['seen'] => ({ expected: goal, lastSeen: lastSeen(subject, wanted) });
  const unsure = (reason: string, nextStep: NextStep | undefined): Inconclusive =>
    new Inconclusive(reason, nextStep, seen());
  let control: SentControl | undefined;

  for (;;) {
    const arrived = next();
    if (arrived && !(judging && claimsAbsence(subject, wanted))) return arrived;
    if (arrived) {
      // A stalled watch looks just like an empty collection, so an absence counts only in a record that is up to date.
      await subject.catchUp();
      const samples = subject.samples();
      if (isNow(subject, wanted)) return { index: samples.length - 1, value: samples.at(-1) };
    }
    const hopeless = deadEnd(subject) ?? pointOfNoReturn(subject, wanted);
    if (hopeless) throw unsure(hopeless.message, hopeless.nextStep);
    const elapsed = Date.now() - began;
    if (elapsed >= within) break;
    if (judging && options.control && elapsed >= within / 2) control ??= send(subject.recorder, options.control);
    await pause(subject, (elapsed < within / 2 ? within / 2 : within) - elapsed);
  }

  const missed = `${subject.label} was not ${goal} within ${within / 1000} s`;
  const hindrance = imageAwaited(subject) ?? (judging ? undefined : unplacedPod(subject));
  if (hindrance) throw unsure(`${missed}; ${hindrance.message}`, hindrance.nextStep);
  if (!judging) {
    const failure = subject instanceof Reading && subject.problem;
    throw unsure(
      missed,
      failure ? await nextStepFor(failure, subject.recorder.applied) : (idleComponent(subject) ?? nextSteps.timeOut),
    );
  }
  const unhandled = ({ problem, nextStep }: SentControl): Inconclusive =>
    unsure(`${missed}, but neither was the control handled${problem}`, nextStep);
  if (control && !control.handled) throw unhandled(control);
  await subject.catchUp();
  if (next()) throw unsure(`${subject.label} was seen to be ${goal} only after the window closed`, nextSteps.gap);
  refuseGaps(subject, began, site);
  const last = subject.samples().at(-1);
  vetReading(subject, last, site);
  const alive = 'a control was handled (other work for the same component)';
  const observed = brokenWait(subject, { within }, wanted, last);
  const violation = new Violation(`${missed}, though ${alive}`, { ...seen(), observed }, last);
  if (control) throw violation;
  if (!options.controlAfterwards)
    throw unsure(`${missed}, and no control shows that the cluster was at work`, nextSteps.noControl);

  control = send(subject.recorder, options.controlAfterwards);
  const end = Date.now() + within / 2;
  while (!control.handled && !control.problem && Date.now() < end) await pause(subject, end - Date.now());
  throw control.handled ? violation : unhandled(control);
}

function claimsAbsence<T>(subject: Subject<T>, wanted: State<T>): boolean {
  const isCollection: boolean = subject instanceof Collection;
  return isCollection && matches<T>([] as T, wanted);
}

function lastSeen<T>(subject: Subject<T>, about: State<T>): string {
  if (subject instanceof Reading && subject.problem) return `no reading: ${messageOf(subject.problem)}`;
  const samples = subject.samples();
  if (samples.length === 0) return 'nothing';
  return describeSample(samples.at(-1), about) + (isStale(samples.at(-1), about) ? ', for an older generation' : '');
}
