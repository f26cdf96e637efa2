import { setTimeout as sleep } from 'node:timers/promises';
import { PodWindow } from './pod-window.ts';

/** What a piece of work asks of the cluster. */
export interface Load {
  seconds: number;
  startsPods: boolean;
  /** Names those of its pods that are starting now. */
  startingPods(): string[];
}

/** How long a check takes to make its namespace and its first pod. Until then it counts as one starting pod. */
const firstPodMs = 1500;
/** Longer work that is still finding its needs keeps its place in the queue for this long. */
const placeKeptMs = 1000;
/** Between two looks at the pods, when nothing could be started. */
const lookMs = 100;
/** After starting work, it waits this many times the server's lateness, which leaves the server mostly to the checks. */
const pausePerLateness = 4;
const longestPauseMs = 1000;

/**
 * Starts work, the longest first, as fast as the cluster shows that it can bear. Everything is held back by a slow API
 * server, and what starts pods also by pods that are slow to start.
 */
export class Pace {
  private readonly expected = new Map<Load, number>();
  private readonly waiting = new Map<Load, () => void>();
  private readonly running = new Map<Load, number>();
  private readonly pods = new PodWindow();
  private bestRoundTripMs = Infinity;
  private dispatching = false;

  constructor(
    private readonly mostAtOnce: number,
    private readonly roundTrip: () => Promise<unknown>,
  ) {}

  /** Says that this work will be ready to run once `preparation` is over. */
  expecting<T>(load: Load, preparation: Promise<T>): Promise<T> {
    this.expected.set(load, Date.now());
    return preparation.finally(() => this.expected.delete(load));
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
      const started = [this.podRoom() > 0 && this.startLongest(true), this.startLongest(false)].includes(true);
      if (this.waiting.size > 0) await sleep(started ? await this.pauseMs() : lookMs);
    }
    this.dispatching = false;
  }

  private podRoom(): number {
    const now = Date.now();
    const loads = [...this.running].map(([load, began]) => ({ load, began, pods: load.startingPods() }));
    const due = loads.filter(
      ({ load, began, pods }) => load.startsPods && pods.length === 0 && now - began < firstPodMs,
    );
    return (
      this.pods.room(
        loads.flatMap(({ pods }) => pods),
        now,
      ) - due.length
    );
  }

  private startLongest(startsPods: boolean): boolean {
    const kept = [...this.expected].flatMap(([load, since]) => (Date.now() - since < placeKeptMs ? [load] : []));
    const [longest] = [...this.waiting.keys(), ...kept]
      .filter((load) => load.startsPods === startsPods)
      .toSorted((one, other) => other.seconds - one.seconds);
    const start = longest && this.waiting.get(longest);
    if (!start || this.running.size >= this.mostAtOnce) return false;
    this.waiting.delete(longest);
    this.running.set(longest, Date.now());
    start();
    return true;
  }

  /** A far cluster is always as slow as its best answer, and no busier for it. */
  private async pauseMs(): Promise<number> {
    const began = performance.now();
    await Promise.race([this.roundTrip().catch(() => undefined), sleep(longestPauseMs, undefined, { ref: false })]);
    const tookMs = performance.now() - began;
    this.bestRoundTripMs = Math.min(this.bestRoundTripMs, tookMs);
    return Math.min(longestPauseMs, (tookMs - this.bestRoundTripMs) * pausePerLateness);
  }
}
