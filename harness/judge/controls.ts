import { messageOf } from '../base/errors.ts';
import { Recorder } from '../observe/recorder.ts';
import { nextStepFor } from './causes.ts';
import { refuseLooseEnds } from './loose-ends.ts';
import { nextSteps, type NextStep } from './next-steps.ts';
import { currentStep, newStep, withinStep, type Arrival } from './step-context.ts';

/** A piece of work for the component under judgement. It resolves once that component has handled it. */
export type Control = () => Promise<unknown>;

export interface SentControl {
  handled: boolean;
  /** Completes a sentence, colon included. */
  problem: string;
  /** For as long as it is not handled. */
  nextStep: NextStep;
  arrivals: Arrival[];
}

export function send(recorder: Recorder, control: Control): SentControl {
  const step = newStep('background', currentStep().activity);
  const sent: SentControl = {
    handled: false,
    problem: '',
    nextStep: nextSteps.componentDown,
    arrivals: step.arrivals,
  };
  recorder.note('action', 'control', 'sent');
  void withinStep(step, async () => {
    try {
      if (typeof (await control()) === 'function') throw new Error('it returned a function that it never called');
      refuseLooseEnds(step);
      sent.handled = true;
      recorder.note('action', 'control', 'handled');
    } catch (error) {
      const cause = await nextStepFor(error, step.activity?.created ?? []);
      // That its own wait ran out says only that the component did not act.
      if (cause !== nextSteps.timeOut && cause !== nextSteps.unknown) sent.nextStep = cause;
      sent.problem = `: ${messageOf(error)}`;
    }
    recorder.wake();
  });
  return sent;
}
