import { setTimeout as sleep } from 'node:timers/promises';
import { CheckWindow } from './check-window.ts';
import { PodWindow } from './pod-window.ts';

/** What a piece of work asks of the cluster. */
export interface Load {
  seconds: number;
  startsPods: boolean;
  /** Whether its first steps went well. Every check takes the same ones, through the API server and a controller. */
  opened: Promise<boolean>;
  /** Names those of its pods that are starting now. */
  startingPods(): string[];
  /** Names those that have started. */
  startedPods(): string[];
}

/** How long a check takes to make its first pod. Until then it counts as one starting pod. */
const firstPodMs = 1500;
/** Longer work that is still finding its needs keeps its place in the queue for this long. */
const placeKeptMs = 1000;
/** Long enough for a pod to start on a quiet node. */
const headStartMs = 2500;
/** About what a check costs two cores, so that so many checks take so long even if none has to wait. */
const busyMsPerCheck = 500;
/** Between two looks at the pods, when nothing could be started. */
const lookMs = 100;
/** Work that opened late is followed by a pause of this many times its lateness, in which the cluster catches up. */
const pausePerLateness = 2;
/** The pace of a run on a cluster where nothing opens. */
const longestGapMs = 3000;

/**
 * Starts work, the longest first, as fast as the cluster shows that it can bear. Everything is held back by a slow
 * control plane, and what starts pods also by pods that are slow to start. Work with time to spare gives way to the pods
 * of the work that the run will end with, since each second that those lose makes the run longer.
 */
export class Pace {
  private readonly expected = new Map<Load, number>();
  private readonly waiting = new Map<Load, () => void>();
  private readonly running = new Map<Load, number>();
  private readonly checks: CheckWindow;
  private readonly pods = new PodWindow();
  private quickestOpeningMs = Infinity;
  private dispatching = false;

  constructor(parallel: number) {
    this.checks = new CheckWindow(parallel);
  }

  /** What is set up for work starts pods too, so with time to spare that waits for a head start to pass. */
  async prepare<T>(load: Load, prepare: () => Promise<T>): Promise<T> {
    this.expected.set(load, Date.now());
    await sleep(0);
    if (this.withPriorityOver(load)) {
      await sleep(headStartMs);
      this.expected.set(load, Date.now());
    }
    return prepare().finally(() => this.expected.delete(load));
  }

  async run<T>(load: Load, work: () => Promise<T>): Promise<T> {
    await new Promise<void>((start) => {
      this.waiting.set(load, start);
      if (!this.dispatching) void this.dispatch();
    });
    return work().finally(() => this.running.delete(load));
  }

  private async dispatch(): Promise<void> {
    this.dispatching = true;
    await sleep(0);
    while (this.waiting.size > 0) {
      const started = this.startLongest();
      await (started ? this.gapAfter(started) : sleep(lookMs));
    }
    this.dispatching = false;
  }

  private startLongest(): Load | undefined {
    const hasRoom = this.podRoom() > 0;
    const kept = [...this.expected].flatMap(([load, since]) => (Date.now() - since < placeKeptMs ? [load] : []));
    const [longest] = [...this.waiting.keys(), ...kept]
      .filter(({ startsPods }) => hasRoom || !startsPods)
      .toSorted((one, other) => other.seconds - one.seconds);
    const start = longest && this.waiting.get(longest);
    if (!start || this.running.size >= this.checks.width) return undefined;
    const urgentPods = longest.startsPods ? this.withPriorityOver(longest)?.startingPods() : [];
    if (urgentPods?.some((pod) => this.pods.isNew(pod, Date.now()))) return undefined;
    this.waiting.delete(longest);
    this.running.set(longest, Date.now());
    start();
    return longest;
  }

  /** The work with pods that is expected to end last, if `load` can let it go first and still end before it. */
  private withPriorityOver(load: Load): Load | undefined {
    const now = Date.now();
    const toStart = [...this.expected.keys(), ...this.waiting.keys()];
    const endOf = (one: Load): number => (this.running.get(one) ?? now) + one.seconds * 1000;
    const last = [...toStart, ...this.running.keys()].reduce(
      (latest, one) => (one.startsPods && endOf(one) > endOf(latest) ? one : latest),
      load,
    );
    return endOf(load) + toStart.length * busyMsPerCheck + headStartMs < endOf(last) ? last : undefined;
  }

  private podRoom(): number {
    const now = Date.now();
    const loads = [...this.running].map(([load, began]) => ({ load, began, pods: load.startingPods() }));
    const due = loads.filter(
      ({ load, began, pods }) => load.startsPods && pods.length === 0 && now - began < firstPodMs,
    );
    const starting = loads.flatMap(({ pods }) => pods);
    const started = loads.flatMap(({ load }) => load.startedPods());
    return this.pods.room(starting, now, started) - due.length;
  }

  private async gapAfter(load: Load): Promise<void> {
    const began = Date.now();
    const latenessMs = await Promise.race([this.latenessOf(load), sleep(longestGapMs, 0, { ref: false })]);
    await sleep(Math.max(0, Math.min(began + longestGapMs - Date.now(), latenessMs * pausePerLateness)));
  }

  /**
   * A far cluster is always as slow as its quickest opening, and no busier for it. Work that never opens has met a
   * stopped component, for which waiting is no cure.
   */
  private async latenessOf(load: Load): Promise<number> {
    const began = Date.now();
    if (!(await load.opened)) return 0;
    const tookMs = Date.now() - began;
    this.quickestOpeningMs = Math.min(this.quickestOpeningMs, tookMs);
    const latenessMs = tookMs - this.quickestOpeningMs;
    this.checks.noteOpening(latenessMs, this.running.size);
    return latenessMs;
  }
}
