import { AsyncLocalStorage } from 'node:async_hooks';

/** The `given` or `verify` that the running code is inside. */
export interface StepContext {
  judging: boolean;
  assertions: number;
  /** Waits that have begun and not ended. Any left when the step ends were not awaited. */
  openWaits: number;
  /** Waits that have failed. A judgement that ends well in spite of one has lost it. */
  failedWaits: number;
  announce(waitingFor: string): void;
}

const storage = new AsyncLocalStorage<StepContext>();

export function newStepContext(judging: boolean, announce: StepContext['announce'] = () => undefined): StepContext {
  return { judging, assertions: 0, openWaits: 0, failedWaits: 0, announce };
}

export function currentStep(): StepContext {
  return storage.getStore() ?? newStepContext(false);
}

export function withinStep<T>(context: StepContext, work: () => T): T {
  return storage.run(context, work);
}

export async function tracked<T>(step: StepContext, wait: () => Promise<T>): Promise<T> {
  step.openWaits += 1;
  try {
    return await wait();
  } catch (error) {
    step.failedWaits += 1;
    throw error;
  } finally {
    step.openWaits -= 1;
  }
}
