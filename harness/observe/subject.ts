import type { KubeObject } from '../kube/objects.ts';
import type { Recorder } from './recorder.ts';
import type { Gap, Recording } from './recording.ts';
import { matches, type State } from './states.ts';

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

  /** For what cannot be watched: starts a new reading if one is due. */
  poll(): void {}

  /** The values recorded so far. To judge them all, use `history`, which refuses a record with a gap. */
  get seen(): T[] {
    return this.samples().filter((sample) => sample !== undefined);
  }

  /** The newest value, which for a deleted object is its last. */
  get latest(): T {
    const value = this.seen.at(-1);
    if (value === undefined) throw new Error(`${this.label} has not been seen`);
    return value;
  }

  is(wanted: State<T>): boolean {
    const samples = this.samples();
    return samples.length > 0 && matches(samples.at(-1), wanted);
  }
}

export abstract class RecordedSubject<Item extends KubeObject, T> extends Subject<T> {
  constructor(
    label: string,
    recorder: Recorder,
    protected readonly recording: Recording<Item>,
  ) {
    super(label, recorder);
  }

  catchUp(): Promise<void> {
    return this.recording.catchUp();
  }

  gaps(): readonly Gap[] {
    return this.recording.gaps;
  }
}

/** The objects of one kind that pass a filter, now and as they come and go. */
export class Collection<T extends KubeObject> extends RecordedSubject<T, T[]> {
  private readonly members = new Map<string | undefined, T>();
  private readonly snapshots: T[][] = [[]];
  private changesRead = 0;

  constructor(
    label: string,
    recorder: Recorder,
    recording: Recording<T>,
    private readonly includes: (object: T) => boolean,
  ) {
    super(label, recorder, recording);
  }

  samples(): T[][] {
    for (const { type, object } of this.recording.changes.slice(this.changesRead)) {
      const { uid } = object.metadata;
      // Membership lasts until deletion: an orphan loses its owner, and must not drop out of sight for that.
      if (!this.members.has(uid) && !this.includes(object)) continue;
      this.members.set(uid, object);
      if (type === 'deleted') this.members.delete(uid);
      this.snapshots.push([...this.members.values()]);
    }
    this.changesRead = this.recording.changes.length;
    return this.snapshots;
  }

  /** The last state of every object that has been a member, deleted ones too, oldest first. */
  get everyMember(): T[] {
    return [...new Map(this.samples().flatMap((members) => members.map((one) => [one.metadata.uid, one]))).values()];
  }
}
