import { AsyncLocalStorage } from 'node:async_hooks';
import { Site } from '../base/site.ts';
import { Subject } from '../observe/subject.ts';
import type { Activity } from './activity.ts';
import type { Read } from './reads.ts';
import type { Refusal } from './refusers.ts';

/** Throws `Inconclusive` if a verdict cannot stand. */
type Doubt = () => Promise<void>;

/** The `given` or `verify` that the running code is inside. */
export interface StepContext {
  /** In the background are controls, the work of needs, and the judge's own looks. */
  role: 'scene' | 'judgement' | 'background';
  /** The check that it is a step of. A need belongs to none. */
  activity?: Activity;
  assertions: number;
  waits: number;
  /** Waits that have begun and not ended. Any left when the step ends were not awaited. */
  openWaits: Set<Site>;
  /** Waits that were refused or failed. A scene may go on after one, and a judgement may not. */
  failedWaits: Site[];
  /** Matchers that were refused or failed. A step that ends well in spite of one has swallowed it. */
  failedMatchers: Site[];
  /** Calls of `expect` on which no matcher has been called. */
  openExpects: Set<Site>;
  reads: Read[];
  /** What is still to be ruled out before the judgement may hold, by the subject of its latest wait where it has one. */
  doubts: Map<object, Doubt>;
  /** The answer to the newest write that a wait polled with, if it was a refusal. */
  polledRefusal?: Refusal;
  /** The value that its latest matcher was given, or that its latest wait ended on. */
  judged?: unknown;
  /** What its waits saw arrive. */
  arrivals: Arrival[];
  announce(waitingFor: string): void;
}

export interface Arrival {
  subject: Subject<unknown>;
  value: unknown;
}

const storage = new AsyncLocalStorage<{ step: StepContext; waiting: boolean }>();

export function newStep(
  role: StepContext['role'],
  activity?: Activity,
  announce: StepContext['announce'] = () => undefined,
): StepContext {
  return {
    role,
    activity,
    assertions: 0,
    waits: 0,
    openWaits: new Set(),
    failedWaits: [],
    failedMatchers: [],
    openExpects: new Set(),
    reads: [],
    doubts: new Map(),
    arrivals: [],
    announce,
  };
}

export function currentStep(): StepContext {
  return storage.getStore()?.step ?? newStep('background');
}

/** Whether the running code is a wait's own: one of its states, or the reading that it polls. */
export function isWaiting(): boolean {
  return storage.getStore()?.waiting ?? false;
}

export function withinStep<T>(step: StepContext, work: () => T): T {
  return storage.run({ step, waiting: false }, work);
}

/** For a look that the judge takes itself, which is no part of any step. */
export function aside<T>(work: () => T): T {
  return withinStep(newStep('background'), work);
}

export async function tracked<T>(step: StepContext, site: Site, wait: () => Promise<T>): Promise<T> {
  step.waits += 1;
  step.openWaits.add(site);
  try {
    return await storage.run({ step, waiting: true }, wait);
  } catch (error) {
    step.failedWaits.push(site);
    throw error;
  } finally {
    step.openWaits.delete(site);
  }
}
