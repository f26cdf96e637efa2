import { seconds } from '../base/durations.ts';
import { messageOf } from '../base/errors.ts';
import { backoffMs, pause } from '../kube/backoff.ts';
import { ApiError, ConnectionError, isStatus } from '../kube/errors.ts';
import type { Kind, KubeObject, Scope } from '../kube/objects.ts';
import type { KubeReader, Snapshot } from '../kube/reader.ts';
import { collectionRoute, type Route } from '../kube/routes.ts';
import type { WatchEvent } from '../kube/watch.ts';
import { isOrdered, reaches } from './versions.ts';

export interface Change<T> {
  /** When the change reached the record, by `Date.now()`. After a stall that is later than when it was made. */
  at: number;
  type: 'added' | 'modified' | 'deleted';
  object: T;
  /** The server's, whatever `edit` did. A deletion that only a list showed has none. */
  version?: string;
}

/** The record beside a fresh list. */
export interface Comparison {
  /** The list's version. */
  version: string;
  /** When the list came, by `Date.now()`. */
  listedAt: number;
  /** Whether the record came to hold all that the list did, by itself and within `lagMs`. */
  keptUp: boolean;
  /** How many changes it held by then. */
  delivered: number;
}

/** A stretch in which changes may have been missed. It errs on the wide side. */
export interface Gap {
  from: number;
  to: number;
}

export const RECORDING_TIMINGS = {
  /** With `graceMs`, replaces a stalled watch within 30 s. The server sends a bookmark just before the end. */
  watchSeconds: 25,
  /** The shortest watch that the server offers. */
  drainSeconds: 1,
  /** Room for a busy server to end a watch late, and still for two tries within `catchUpMs`. */
  graceMs: 4_000,
  /** Leaves room within `catchUpMs` to list again after a dead socket. */
  catchUpListMs: 7_000,
  /** Outlasts a stalled watch and a stalled list together, and the lag of an overloaded server's watch cache. */
  catchUpMs: 40_000,
  /** A healthy watch delivers a write within milliseconds, but reconnecting early would add to an overload. */
  suspectAfterMs: 8_000,
  /** A watch is always a little behind. This much is a busy server, and more is a stall. */
  lagMs: 2_000,
  /** Long enough to ride out a restart of the API server. */
  seesMs: 90_000,
  /** Most failures that pass at all have passed by then. */
  firstPauseMs: 100,
};
export type RecordingTimings = typeof RECORDING_TIMINGS;

export interface RecordingOptions<T> {
  /** Rewrites each object as it enters the record. */
  edit?: (object: T) => T;
  timings?: Partial<RecordingTimings>;
}

/** A watch that ended sooner than this share of its time was cut off, as by a server shutting down, and proves nothing. */
const FULL_TERM = 0.95;

const CHANGE_TYPES = { ADDED: 'added', MODIFIED: 'modified', DELETED: 'deleted' } as const;

/** A list that the record has yet to be shown to have reached. */
interface Barrier<T> {
  listed: Snapshot<T>;
  confirmed: boolean;
}

/** Every change to the objects of one scope, and an account of where some may be missing. */
export class Recording<T extends KubeObject = KubeObject> {
  readonly scope: Scope<T>;
  readonly #reader: KubeReader;
  readonly #route: Route;
  readonly #edit: (object: T) => T;
  readonly #timings: RecordingTimings;
  readonly #changes: Change<T>[] = [];
  readonly #gaps: Gap[] = [];
  /** Identities and versions are the server's, taken before `edit` can touch them. */
  readonly #objects = new Map<string, { version: string | undefined; object: T }>();
  readonly #listeners = new Set<() => void>();
  readonly #waiters = new Set<() => void>();
  readonly #barriers = new Set<Barrier<T>>();
  /** Where the next watch resumes. Only the stream, or a list that comes with a gap, moves it. */
  #version = '';
  /** The newest list that the record was confirmed to match, which in a quiet scope is ahead of the stream. */
  #confirmedVersion = '';
  /** Where a gap would start. The arrival of an event does not move it, since the event may have been held up. */
  #completeUntil = 0;
  #stream = { draining: false, controller: new AbortController() };
  readonly #breaks: number[] = [];
  #lastComparison: Promise<unknown> = Promise.resolve();
  #nextComparison: Promise<Comparison> | undefined;
  #lastFailure: unknown;
  #stoppedBecause: string | undefined;
  #forgetReader = (): void => undefined;

  /** Resolves after the first list, whose items are the first changes. */
  static async start<T extends KubeObject>(
    reader: KubeReader,
    scope: Scope<T>,
    options: RecordingOptions<T> = {},
  ): Promise<Recording<T>> {
    const route = collectionRoute(await reader.resourceOf(scope.kind), scope);
    const recording = new Recording(reader, scope, route, options);
    if (isCustom(scope.kind)) await reader.untilWatchable(scope);
    const askedAt = Date.now();
    recording.#adopt(await reader.snapshot(scope), askedAt);
    recording.#forgetReader = reader.onClose(() => recording.stop());
    void recording.#follow();
    return recording;
  }

  private constructor(reader: KubeReader, scope: Scope<T>, route: Route, options: RecordingOptions<T>) {
    this.scope = scope;
    this.#reader = reader;
    this.#route = route;
    this.#edit = options.edit ?? ((object): T => object);
    this.#timings = { ...RECORDING_TIMINGS, ...options.timings };
  }

  get changes(): readonly Change<T>[] {
    return this.#changes;
  }

  get gaps(): readonly Gap[] {
    return this.#gaps;
  }

  /** For each watch that was cut short, how many changes the record then held. */
  get breaks(): readonly number[] {
    return this.#breaks;
  }

  current(): T[] {
    return [...this.#objects.values()].map(({ object }) => object);
  }

  /** Called after each change or gap. A listener that throws stops the recording, and the barriers then say why. */
  onChange(listener: () => void): void {
    this.#listeners.add(listener);
  }

  /** Resolves once the record has reached the version that a write returned. */
  async sees(resourceVersion: string): Promise<void> {
    const { suspectAfterMs, seesMs, catchUpMs } = this.#timings;
    const deadline = performance.now() + seesMs;
    const timeLeft = (): number => Math.max(0, deadline - performance.now());
    const seen = (): boolean =>
      reaches(this.#version, resourceVersion) || reaches(this.#confirmedVersion, resourceVersion);
    let cause = `the record is at "${this.#version}"`;
    while (!(await this.#until(seen, Math.min(suspectAfterMs, timeLeft())))) {
      if (this.#stoppedBecause || timeLeft() === 0) {
        throw new Error(
          `Could not see version "${resourceVersion}" of ${this.#route.label}: ${this.#stoppedBecause ?? cause}`,
        );
      }
      try {
        await this.#catchUpWithin(Math.min(catchUpMs, timeLeft()));
        // Versions that are not numbers have no order, but the write came before this call and so is in the record.
        if (!isOrdered(resourceVersion)) return;
      } catch (error) {
        cause = messageOf(error);
      }
    }
  }

  /** Resolves only when every change made before the call is in `changes` or covered by one of `gaps`. */
  async catchUp(): Promise<void> {
    try {
      await this.#catchUpWithin(this.#timings.catchUpMs);
    } catch (error) {
      throw new Error(`Could not bring the record of ${this.#route.label} up to date: ${messageOf(error)}`, {
        cause: error,
      });
    }
  }

  /** Whether the record is behind, without doing anything to bring it up to date. Callers share a list where they can. */
  compare(): Promise<Comparison> {
    if (!this.#nextComparison) {
      this.#nextComparison = this.#lastComparison.then(async () => {
        this.#nextComparison = undefined;
        const listed = await this.#listWithin(this.#timings.catchUpMs);
        const listedAt = Date.now();
        const keptUp = await this.#until(() => this.#includes(listed), this.#timings.lagMs);
        return { version: listed.resourceVersion, listedAt, keptUp, delivered: this.#changes.length };
      });
      this.#lastComparison = this.#nextComparison.catch(() => undefined);
    }
    return this.#nextComparison;
  }

  stop(): void {
    this.#stoppedBecause ??= 'the recording was stopped';
    this.#stream.controller.abort();
    this.#forgetReader();
    this.#wakeWaiters();
  }

  /**
   * A list alone cannot show an object that came and went, and a quiet stream looks the same as a dead one. So the
   * record must either reach the list's version, or match the list after a new watch has run its full term.
   */
  async #catchUpWithin(timeoutMs: number): Promise<void> {
    const askedAt = Date.now();
    const deadline = performance.now() + timeoutMs;
    // A comparison is about the watch that is running, so that is left alone until then.
    const [listed] = await Promise.all([this.#listWithin(timeoutMs), this.#lastComparison]);
    const barrier: Barrier<T> = { listed, confirmed: false };
    const passed = (): boolean => barrier.confirmed || reaches(this.#version, listed.resourceVersion);
    if (!passed()) {
      this.#barriers.add(barrier);
      // A drain under way is left to finish, or a run of callers would starve each other.
      if (!this.#stream.draining) this.#stream.controller.abort();
      await this.#until(passed, deadline - performance.now());
      this.#barriers.delete(barrier);
    }
    if (this.#stoppedBecause) throw new Error(this.#stoppedBecause);
    if (!passed()) {
      const cause = this.#lastFailure ? messageOf(this.#lastFailure) : 'the watch did not deliver what a list shows';
      throw new Error(`${cause} (tried for ${seconds(timeoutMs)})`);
    }
    this.#completeUntil = Math.max(this.#completeUntil, askedAt);
    if (!reaches(this.#confirmedVersion, listed.resourceVersion)) this.#confirmedVersion = listed.resourceVersion;
    this.#wakeWaiters();
  }

  async #listWithin(totalMs: number): Promise<Snapshot<T>> {
    const controller = new AbortController();
    const cancelIfStopped = (): void => {
      if (this.#stoppedBecause) controller.abort();
    };
    cancelIfStopped();
    this.#waiters.add(cancelIfStopped);
    try {
      const timeoutMs = this.#timings.catchUpListMs;
      return await this.#reader.snapshot(this.scope, { timeoutMs, totalMs, signal: controller.signal });
    } catch (error) {
      throw this.#stoppedBecause ? new Error(this.#stoppedBecause) : error;
    } finally {
      this.#waiters.delete(cancelIfStopped);
    }
  }

  async #follow(): Promise<void> {
    let failures = 0;
    while (!this.#stoppedBecause) {
      const barriers = [...this.#barriers].filter(({ confirmed }) => !confirmed);
      this.#stream = { draining: barriers.length > 0, controller: new AbortController() };
      const { signal } = this.#stream.controller;
      const versionBefore = this.#version;
      try {
        await this.#watchOnce(barriers, signal, failures > 0);
        failures = 0;
        this.#lastFailure = undefined;
      } catch (error) {
        this.#breaks.push(this.#changes.length);
        if (signal.aborted) continue;
        this.#lastFailure = error;
        if (isStatus(error, 410)) await this.#relist(signal);
        else if (this.#version !== versionBefore) failures = 0;
        const askedMs = error instanceof ApiError ? error.retryAfterMs : 0;
        await pause(Math.max(askedMs, backoffMs(this.#timings.firstPauseMs, failures++)), signal);
      }
    }
  }

  async #watchOnce(barriers: Barrier<T>[], signal: AbortSignal, freshConnection: boolean): Promise<void> {
    const { watchSeconds, drainSeconds, graceMs } = this.#timings;
    const term = barriers.length > 0 ? drainSeconds : watchSeconds;
    const askedAt = Date.now();
    const started = performance.now();
    await this.#reader.watch<T>(this.#route, {
      resourceVersion: this.#version,
      seconds: term,
      graceMs,
      freshConnection,
      signal,
      onEvent: (event) => this.#receive(event),
    });
    if (performance.now() - started < term * 1000 * FULL_TERM) {
      throw new ConnectionError(`watch ${this.#route.label}`, 'the server ended the stream early');
    }
    for (const barrier of barriers) barrier.confirmed = this.#matches(barrier.listed);
    if (barriers.length === 0) this.#completeUntil = Math.max(this.#completeUntil, askedAt);
    this.#wakeWaiters();
  }

  #receive({ type, object }: WatchEvent<T>): void {
    const version = object.metadata.resourceVersion;
    if (type !== 'BOOKMARK') this.#enter(CHANGE_TYPES[type], object);
    if (version && !reaches(this.#version, version)) this.#version = version;
    if (type !== 'BOOKMARK') this.#tellListeners();
    this.#wakeWaiters();
  }

  /** On a failure the version stays as it was, so the next watch gets the same 410 and comes back here. */
  async #relist(signal: AbortSignal): Promise<void> {
    const askedAt = Date.now();
    const barriers = [...this.#barriers];
    try {
      const listed = await this.#reader.snapshot(this.scope, { signal, timeoutMs: this.#timings.catchUpListMs });
      this.#gaps.push({ from: this.#completeUntil, to: Date.now() });
      this.#adopt(listed, askedAt);
    } catch (error) {
      this.#lastFailure = error;
      return;
    }
    for (const barrier of barriers) barrier.confirmed = true;
    this.#tellListeners();
    this.#wakeWaiters();
  }

  #adopt({ items, resourceVersion }: Snapshot<T>, askedAt: number): void {
    // A watch from no version would start at the present, and skip whatever came between.
    if (!resourceVersion) throw new Error(`Could not record ${this.#route.label}: the list has no resourceVersion.`);
    const listed = new Set(items.map(identityOf));
    for (const [identity, { object }] of this.#objects) {
      if (listed.has(identity)) continue;
      this.#objects.delete(identity);
      this.#changes.push({ at: Date.now(), type: 'deleted', object });
    }
    for (const item of items) {
      const known = this.#objects.get(identityOf(item));
      if (!known || known.version !== item.metadata.resourceVersion) this.#enter(known ? 'modified' : 'added', item);
    }
    this.#version = resourceVersion;
    this.#completeUntil = askedAt;
  }

  #enter(type: Change<T>['type'], received: T): void {
    const identity = identityOf(received);
    const version = received.metadata.resourceVersion;
    Reflect.deleteProperty(received.metadata, 'managedFields');
    const object = this.#edit(received);
    if (type === 'deleted') this.#objects.delete(identity);
    else this.#objects.set(identity, { version, object });
    this.#changes.push({ at: Date.now(), type, object, version });
  }

  /** Unlike `#matches`, this allows the record to have moved on. */
  #includes(listed: Snapshot<T>): boolean {
    if (!isOrdered(listed.resourceVersion)) return this.#matches(listed);
    const present = new Set(listed.items.map(identityOf));
    return (
      listed.items.every(({ metadata }) => reaches(this.#version, metadata.resourceVersion ?? '')) &&
      [...this.#objects].every(
        ([identity, { version = '' }]) => present.has(identity) || !reaches(listed.resourceVersion, version),
      )
    );
  }

  #matches({ items }: Snapshot<T>): boolean {
    return (
      items.length === this.#objects.size &&
      items.every((item) => this.#objects.get(identityOf(item))?.version === item.metadata.resourceVersion)
    );
  }

  #tellListeners(): void {
    try {
      for (const listener of this.#listeners) listener();
    } catch (error) {
      this.#stoppedBecause ??= `a listener failed: ${messageOf(error)}`;
      this.stop();
    }
  }

  #wakeWaiters(): void {
    for (const wake of this.#waiters) wake();
  }

  /** Whether the condition came true before the time ran out or the recording stopped. */
  #until(condition: () => boolean, timeoutMs: number): Promise<boolean> {
    return new Promise((resolve) => {
      const settle = (): void => {
        clearTimeout(timer);
        this.#waiters.delete(check);
        resolve(condition());
      };
      const check = (): void => {
        if (condition() || this.#stoppedBecause) settle();
      };
      const timer = setTimeout(settle, Math.max(0, timeoutMs));
      this.#waiters.add(check);
      check();
    });
  }
}

/** Includes the uid, so that an object replaced during a gap shows as one deleted and one added. */
function identityOf({ metadata }: KubeObject): string {
  return `${metadata.namespace}/${metadata.name}/${metadata.uid}`;
}

/** Kubernetes' own groups have no dot, or end in k8s.io. */
function isCustom({ apiVersion }: Kind): boolean {
  return apiVersion.includes('.') && !apiVersion.includes('.k8s.io/');
}
