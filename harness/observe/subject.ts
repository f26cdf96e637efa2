import { AsyncLocalStorage } from 'node:async_hooks';
import type { KubeObject } from '../kube/objects.ts';
import { freshnessOf, type Freshness, type Extent } from './freshness.ts';
import type { Recorder } from './recorder.ts';
import type { Gap, Recording } from './recording.ts';
import { describeState, matches, type State } from './states.ts';

/** Checks may share a subject, so it is the async context that says whose read this is. */
export const readListener = new AsyncLocalStorage<(read: Subject<unknown>, extent: Extent, wanted: unknown) => void>();

/** Something that `eventually`, `never` and `stays` can judge: an object, a collection or a reading. */
export abstract class Subject<T> {
  constructor(
    readonly label: string,
    readonly recorder: Recorder,
  ) {}

  /** Each value it has had, oldest first. `undefined` stands for a deletion. */
  abstract samples(): (T | undefined)[];

  /** Resolves once the record holds all that happened before the call. */
  abstract catchUp(): Promise<void>;

  abstract gaps(): readonly Gap[];

  /** Begins to find out whether what it holds at this moment is true. */
  abstract freshness(extent: Extent): () => Promise<Freshness>;

  /** For what cannot be watched: starts a new reading if one is due. */
  poll(): void {}

  /** The values recorded so far. */
  get seen(): T[] {
    this.noteRead('past');
    return valuesOf(this);
  }

  /** The newest value, which for a deleted object is its last. */
  get latest(): T {
    this.noteRead('present');
    return latestOf(this);
  }

  is(wanted: State<T>): boolean {
    this.noteRead('present', wanted);
    return isNow(this, wanted);
  }

  protected noteRead(extent: Extent, wanted?: State<T>): void {
    readListener.getStore()?.(this as Subject<unknown>, extent, wanted);
  }
}

// The harness's own looks at a subject, on which no judgement rests.

export function valuesOf<T>(subject: Subject<T>): T[] {
  return subject.samples().filter((sample) => sample !== undefined);
}

export function latestOf<T>(subject: Subject<T>): T {
  const value = valuesOf(subject).at(-1);
  if (value === undefined) throw new Error(`${subject.label} has not been seen`);
  return value;
}

export function isNow<T>(subject: Subject<T>, wanted: State<T>): boolean {
  const samples = subject.samples();
  return samples.length > 0 && matches(samples.at(-1), wanted);
}

/** Every version of every object that a watched object or a collection has stood for. A reading stands for none. */
export function objectsOf<T>(subject: Subject<T>): KubeObject[] {
  return subject instanceof RecordedSubject ? [...new Set(valuesOf(subject).flat() as KubeObject[])] : [];
}

export abstract class RecordedSubject<Item extends KubeObject, T> extends Subject<T> {
  constructor(
    label: string,
    recorder: Recorder,
    readonly recording: Recording<Item>,
  ) {
    super(label, recorder);
  }

  catchUp(): Promise<void> {
    return this.recording.catchUp();
  }

  gaps(): readonly Gap[] {
    return this.recording.gaps;
  }

  freshness(extent: Extent): () => Promise<Freshness> {
    return freshnessOf(this.recording, extent, () => this.samples());
  }
}

/** The objects of one kind that have ever passed a filter, now and as they come and go. */
export class Collection<T extends KubeObject> extends RecordedSubject<T, T[]> {
  private readonly members = new Map<string | undefined, T>();
  private readonly snapshots: T[][] = [[]];
  private changesRead = 0;

  constructor(
    recorder: Recorder,
    recording: Recording<T>,
    readonly filter?: State<T>,
  ) {
    const label = `${recording.scope.kind.kind}s${filter === undefined ? '' : ` (${describeState(filter)})`}`;
    super(label, recorder, recording);
  }

  samples(): T[][] {
    for (const { type, object } of this.recording.changes.slice(this.changesRead)) {
      const { uid } = object.metadata;
      // Membership lasts until deletion: an orphan loses its owner, and must not drop out of sight for that.
      if (!this.members.has(uid) && this.filter !== undefined && !matches(object, this.filter)) continue;
      this.members.set(uid, object);
      if (type === 'deleted') this.members.delete(uid);
      this.snapshots.push([...this.members.values()]);
    }
    this.changesRead = this.recording.changes.length;
    return this.snapshots;
  }

  /** The last state of every object that has been a member, deleted ones too, oldest first. */
  get everyMember(): T[] {
    this.noteRead('past');
    return [...new Map(this.samples().flatMap((members) => members.map((one) => [one.metadata.uid, one]))).values()];
  }
}
