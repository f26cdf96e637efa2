import { messageOf } from '../base/errors.ts';
import { Reading } from '../observe/reading.ts';
import { describeState, describeValue, gone, isStale, matches, relevantPart, type State } from '../observe/states.ts';
import { Collection, type Subject } from '../observe/subject.ts';
import { timeouts } from '../observe/timeouts.ts';
import { deadEnd } from './dead-ends.ts';
import { Inconclusive, Violation } from './outcomes.ts';
import { currentStep, newStepContext, tracked, withinStep } from './step-context.ts';

/** A piece of work for the component under judgement. It resolves once that component has handled it. */
export type Control = () => Promise<unknown>;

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

export interface HoldOptions {
  /** How much longer to look. */
  during?: number;
  /** Run after that, to mark the end of the wait. If it is not handled, the judgement is inconclusive. */
  control?: Control;
}

/** Waits for a state, counting the present one and every one after it, however brief. */
export function eventually<T>(
  subject: Subject<T>,
  wanted: NoInfer<State<T>>,
  options: EventuallyOptions = {},
): Promise<T> {
  const { judging } = currentStep();
  const within = judging
    ? (options.within ?? timeouts.controller)
    : (options.within ?? 0) + (options.patience ?? timeouts.scene) * subject.recorder.timeoutScale;
  const goal = describeState(wanted);
  return asWait(`${subject.label} to be ${goal}`, async () => {
    const began = Date.now();
    const unread = cursorAtPresent(subject);
    const arrival = (): { value: T | undefined } | undefined =>
      unread()
        .map((value) => ({ value }))
        .find(({ value }) => matches(value, wanted) && !isStale(value, wanted));
    const unsure = (why: string): Inconclusive => new Inconclusive(why, goal, lastSeen(subject, wanted));
    let control: Errand | undefined;

    for (;;) {
      const arrived = arrival();
      if (arrived && (!judging || (await isBorneOut(subject, wanted)))) return arrived.value ?? subject.latest;
      const hopeless = deadEnd(subject.recorder) ?? pointOfNoReturn(subject, wanted);
      if (hopeless) throw unsure(hopeless);
      const elapsed = Date.now() - began;
      if (elapsed >= within) break;
      if (judging && options.control && elapsed >= within / 2) control ??= send(subject, options.control);
      await pause(subject, (elapsed < within / 2 ? within / 2 : within) - elapsed);
    }

    const missed = `${subject.label} was not ${goal} within ${within / 1000} s`;
    if (!judging) throw unsure(missed);
    const unhandled = ({ problem }: Errand): Inconclusive =>
      unsure(`${missed}, but neither was the control handled${problem}`);
    if (control && !control.handled) throw unhandled(control);
    await subject.catchUp();
    if (arrival()) throw unsure(`${subject.label} was seen to be ${goal} only after the window closed`);
    refuseGaps(subject, began);
    const violation = new Violation(`${missed}, though a control was handled`, goal, lastSeen(subject, wanted));
    if (control) throw violation;
    if (!options.controlAfterwards) throw unsure(`${missed}, and no control shows that the cluster was at work`);

    control = send(subject, options.controlAfterwards);
    const end = Date.now() + within / 2;
    while (!control.handled && !control.problem && Date.now() < end) await pause(subject, end - Date.now());
    throw control.handled ? violation : unhandled(control);
  });
}

/** The subject has never been in this state, from its first record to the end of the wait. */
export function never<T>(subject: Subject<T>, banned: NoInfer<State<T>>, options: HoldOptions = {}): Promise<void> {
  const expected = `never ${describeState(banned)}`;
  return asWait(`${subject.label} to be ${expected}`, () =>
    hold(subject, { expected, about: banned, breaks: (value) => matches(value, banned), since: 0 }, options),
  );
}

/** The subject is in this state now, and stays in it to the end of the wait. */
export function stays<T>(subject: Subject<T>, kept: NoInfer<State<T>>, options: HoldOptions = {}): Promise<void> {
  const expected = `still ${describeState(kept)}`;
  return asWait(`${subject.label} to be ${expected}`, async () => {
    await hold(
      subject,
      { expected, about: kept, breaks: (value) => !matches(value, kept), since: Date.now() },
      options,
    );
    if (subject.samples().length === 0) throw new Inconclusive(`${subject.label} was never seen`);
  });
}

/** Every value the subject has had up to now. Inconclusive if the record may have missed one. */
export async function history<T>(subject: Subject<T>): Promise<T[]> {
  await subject.catchUp();
  refuseGaps(subject, 0);
  return subject.seen;
}

interface Invariant<T> {
  expected: string;
  about: State<T>;
  breaks(value: T | undefined): boolean;
  /** 0 for the whole record. */
  since: number;
}

async function hold<T>(subject: Subject<T>, invariant: Invariant<T>, options: HoldOptions): Promise<void> {
  const { expected, about, since } = invariant;
  const end = Date.now() + (options.during ?? 0);
  const unread = since === 0 ? cursor(subject, 0) : cursorAtPresent(subject);
  const judge = (): void => {
    for (const value of unread()) {
      if (!invariant.breaks(value)) continue;
      const seen = describeSample(value, about);
      throw new Violation(`${subject.label} should be ${expected}, but was ${seen}`, expected, seen);
    }
    const hopeless = deadEnd(subject.recorder);
    if (hopeless) throw new Inconclusive(hopeless, expected);
  };

  for (judge(); Date.now() < end; judge()) await pause(subject, end - Date.now());
  if (options.control) {
    const control = send(subject, options.control);
    for (; !control.handled && !control.problem; judge()) await pause(subject, timeouts.scene);
    if (!control.handled) throw new Inconclusive(`the control was not handled${control.problem}`, expected);
  }
  await subject.catchUp();
  judge();
  refuseGaps(subject, since);
}

function asWait<T>(waitingFor: string, wait: () => Promise<T>): Promise<T> {
  const step = currentStep();
  step.announce(waitingFor);
  step.assertions += 1;
  return tracked(step, wait);
}

async function pause<T>(subject: Subject<T>, atMostMs: number): Promise<void> {
  subject.recorder.stopped.throwIfAborted();
  subject.poll();
  await subject.recorder.nextChange(subject instanceof Reading ? Math.min(atMostMs, timeouts.poll) : atMostMs);
}

/** Each call returns the samples that no earlier call has. */
function cursor<T>(subject: Subject<T>, start: number): () => (T | undefined)[] {
  let next = start;
  return () => {
    const fresh = subject.samples().slice(next);
    next += fresh.length;
    return fresh;
  };
}

/** A watch's newest sample is the present; a reading's is the past. */
function cursorAtPresent<T>(subject: Subject<T>): () => (T | undefined)[] {
  const count = subject.samples().length;
  return cursor(subject, subject instanceof Reading ? count : Math.max(0, count - 1));
}

interface Errand {
  handled: boolean;
  problem: string;
}

function send<T>({ recorder }: Subject<T>, control: Control): Errand {
  const errand: Errand = { handled: false, problem: '' };
  recorder.note('action', 'control', 'sent');
  void withinStep(newStepContext(false), async () => {
    try {
      await control();
      errand.handled = true;
      recorder.note('action', 'control', 'handled');
    } catch (error) {
      errand.problem = `: ${messageOf(error)}`;
    }
    recorder.wake();
  });
  return errand;
}

/** A stalled watch looks just like an empty collection, so an absence counts only in a record that is up to date. */
async function isBorneOut<T>(subject: Subject<T>, wanted: State<T>): Promise<boolean> {
  const claimsAbsence: boolean = subject instanceof Collection && matches<T>([] as T, wanted);
  if (!claimsAbsence) return true;
  await subject.catchUp();
  return subject.is(wanted);
}

function refuseGaps<T>(subject: Subject<T>, since: number): void {
  const gap = subject.gaps().find(({ to }) => to >= since);
  if (gap) throw new Inconclusive(`the record of ${subject.label} has a gap of ${(gap.to - gap.from) / 1000} s`);
}

function pointOfNoReturn<T>(subject: Subject<T>, wanted: State<T>): string | undefined {
  if (subject.is(gone)) return `${subject.label} was deleted`;
  const now = subject.samples().at(-1) as { kind?: string; status?: { phase?: string; message?: string } } | undefined;
  const asksForPhase = (wanted as typeof now)?.status?.phase !== undefined;
  const ended = now?.kind === 'Pod' && ['Failed', 'Succeeded'].includes(now.status?.phase ?? '');
  if (!ended || !asksForPhase || subject.is(wanted)) return undefined;
  return `${subject.label} ended as ${now.status?.phase}. ${now.status?.message ?? ''}`.trim();
}

function lastSeen<T>(subject: Subject<T>, about: State<T>): string {
  if (subject instanceof Reading && subject.problem) return `no reading: ${messageOf(subject.problem)}`;
  const samples = subject.samples();
  if (samples.length === 0) return 'nothing';
  return describeSample(samples.at(-1), about) + (isStale(samples.at(-1), about) ? ', for an older generation' : '');
}

function describeSample<T>(value: T | undefined, about: State<T>): string {
  return value === undefined ? 'gone' : describeValue(relevantPart<T>(value, about));
}
