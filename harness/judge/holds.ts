import { Site } from '../base/site.ts';
import { describeState, matches, type State } from '../observe/states.ts';
import { Subject, valuesOf } from '../observe/subject.ts';
import { timeouts } from '../observe/timeouts.ts';
import { send, type Control, type SentControl } from './controls.ts';
import { deadEnd, imageAwaited } from './dead-ends.ts';
import { arrival, type EventuallyOptions } from './eventually.ts';
import { Inconclusive, Mistake, Violation } from './outcomes.ts';
import { brokenWait } from './plain-words.ts';
import { detectorFired, requireSeen } from './presence.ts';
import { readOf, refuseGaps } from './reads.ts';
import { refuseImpossibleFields, requireRealFields } from './real-fields.ts';
import { refuseNearMiss, requireFittingShape } from './shapes.ts';
import { aside, currentStep, tracked, type StepContext } from './step-context.ts';
import { asWait, claimPolledRefusal, cursor, describeSample, pause, presentOf, vetReading } from './waiting.ts';

export interface HoldOptions {
  /** How much longer to look. */
  during?: number;
  /** Run after that, to mark the end of the wait. If it is not handled, the judgement is inconclusive. */
  control?: Control;
}

export interface SettleOptions extends Pick<EventuallyOptions, 'within' | 'patience'>, Pick<HoldOptions, 'during'> {
  /** Run when the state has come, to mark the end of the wait; and half-way through the window if it has not. */
  control: Control;
}

/** The subject has never been in this state, from its first record to the end of the wait. */
export function never<T>(subject: Subject<T>, banned: NoInfer<State<T>>, options: HoldOptions = {}): Promise<void> {
  const waitingFor = `never ${describeState(banned)}`;
  return asWait(subject, { name: 'never', waitingFor, state: banned, options }, async (step, site) => {
    await hold(subject, { manner: 'never', about: banned, first: 0, since: 0 }, options, step, site);
    refuseNearMiss(subject, banned, valuesOf(subject), site);
  });
}

/** The subject is in this state now, and stays in it to the end of the wait. */
export function stays<T>(subject: Subject<T>, kept: NoInfer<State<T>>, options: HoldOptions = {}): Promise<void> {
  const waitingFor = `still ${describeState(kept)}`;
  return asWait(subject, { name: 'stays', waitingFor, state: kept, options }, (step, site) =>
    hold(subject, { manner: 'still', about: kept, first: presentOf(subject), since: Date.now() }, options, step, site),
  );
}

/** The subject comes to be in this state, and from that moment stays in it until the control is handled. */
export function settles<T>(subject: Subject<T>, wanted: NoInfer<State<T>>, options: SettleOptions): Promise<void> {
  const waitingFor = `${describeState(wanted)} for good`;
  return asWait(subject, { name: 'settles', waitingFor, state: wanted, options }, async (step, site) => {
    const { control, during = timeouts.comeback } = options;
    if (!control) throw new Mistake(site, 'settles needs a control, to show when the cluster has had its say');
    const since = Date.now();
    const { index: first } = await arrival(subject, wanted, options, step, site);
    await hold(subject, { manner: 'still', about: wanted, first, since }, { control, during }, step, site);
  });
}

/** Every value the subject has had up to now. Inconclusive if the record may have missed one. */
export function history<T>(subject: Subject<T>): Promise<T[]> {
  const [step, site] = [currentStep(), new Site()];
  if (step.role !== 'background') step.activity?.subjects.add(subject as Subject<unknown>);
  return tracked(step, site, async () => {
    await subject.catchUp();
    refuseGaps(subject, 0, site);
    return valuesOf(subject);
  });
}

interface Invariant<T> {
  manner: 'never' | 'still';
  about: State<T>;
  /** The index of the first sample that it covers, and the time from which the record must be whole. */
  first: number;
  since: number;
}

async function hold<T>(
  subject: Subject<T>,
  { manner, about, first, since }: Invariant<T>,
  options: HoldOptions,
  step: StepContext,
  site: Site,
): Promise<void> {
  const expected = `${manner} ${describeState(about)}`;
  const breaks = (value: T | undefined): boolean => matches(value, about) === (manner === 'never');
  const end = Date.now() + (options.during ?? 0);
  const unread = cursor(subject, first);
  const known = subject.samples().length;
  const judge = (): void => {
    for (const { index, value } of unread()) {
      vetReading(subject, value, site);
      if (!breaks(value)) continue;
      // What the record held at the start is the present only if the record is current.
      if (since > 0 && index < known) {
        const restsOnThePresent = index === first && index === known - 1;
        step.reads.push({ ...readOf(subject, 'future', site), tested: restsOnThePresent ? about : undefined });
      }
      const lastSeen = describeSample(value, about);
      const seen = { expected, lastSeen, observed: brokenWait(subject, manner, about, value) };
      throw new Violation(`${subject.label} should be ${expected}, but was ${lastSeen}`, seen, value);
    }
    const hopeless = deadEnd(subject);
    if (hopeless) throw new Inconclusive(hopeless.message, hopeless.nextStep, { expected });
  };

  let control: SentControl | undefined;
  try {
    for (judge(); Date.now() < end; judge()) await pause(subject, end - Date.now());
    if (options.control) {
      control = send(subject.recorder, options.control);
      for (; !control.handled && !control.problem; judge()) await pause(subject, timeouts.scene);
      if (!control.handled)
        throw new Inconclusive(`the control was not handled${control.problem}`, control.nextStep, { expected });
    }
    await subject.catchUp();
    judge();
  } catch (error) {
    if (error instanceof Violation) await refuseImpossibleFields(subject, about, site);
    throw error;
  }

  step.judged = subject.samples().at(-1);
  requireFittingShape(subject, about, site);
  refuseGaps(subject, since, site);
  const unstarted = imageAwaited(subject);
  if (unstarted) throw new Inconclusive(unstarted.message, unstarted.nextStep, { expected });
  claimPolledRefusal(step, about, subject.samples().at(-1));
  if (aside(() => detectorFired(subject, breaks, control?.arrivals ?? []))) {
    await refuseImpossibleFields(subject, about, site);
    return;
  }
  requireSeen(subject, site);
  await requireRealFields(subject, about, site);
}
