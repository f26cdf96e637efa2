import { AsyncLocalStorage } from 'node:async_hooks';
import type { Kind, KubeObject } from '../kube/objects.ts';
import type { KubeReader } from '../kube/reader.ts';

/** An object that may show a bug, with as little of it as is needed to make sure. */
export interface Suspect<Clue = unknown> {
  object: { kind: string; namespace?: string; name: string };
  clue: Clue;
}

/** What to keep of each object of another kind, which is read in the same pass. */
export interface Lookup<Note = unknown> {
  kind: Kind;
  note(object: KubeObject): Note | false | null | undefined;
}

export function lookup<T extends KubeObject, Note>(
  kind: Kind<T>,
  note: (object: T) => Note | false | null | undefined,
): Lookup<Note> {
  return { kind, note };
}

interface Search<T extends KubeObject, Clue, Notes> {
  /** The id of its record. */
  bug: string;
  /** What is the matter with such an object, in a few words. */
  shows: string;
  kind: Kind<T> | Kind<T>[];
  /** Sees every object of the kind once. Anything but false, null or undefined is kept, so keep it small. */
  suspect(object: T): Clue | false | null | undefined;
  beside?: { [Name in keyof Notes]: Lookup<Notes[Name]> };
  /** Which of them count, given what was noted beside them. It is not called with none. */
  narrow?(suspects: Suspect<Clue>[], beside: { [Name in keyof Notes]: Suspect<Notes[Name]>[] }): Suspect[];
}

/** How `scan` knows that a bug is happening, by reading alone. */
export interface Symptom<
  T extends KubeObject = KubeObject,
  Clue = unknown,
  Notes = Record<string, unknown>,
> extends Search<T, Clue, Notes> {
  fieldSelector?: string;
  /** For a look that has other causes too: it counts only on a release that is known to have the bug. */
  onlyWhereListed?: boolean;
  /** Which of them do show it, where that takes asking again. It is not called with none. */
  confirm?(suspects: Suspect<Clue>[], reader: KubeReader): Promise<Suspect[]>;
}

/** How `scan` knows that a bug would hit an object. To it, the pod template of a workload is a Pod too. */
export interface Exposure<
  T extends KubeObject = KubeObject,
  Clue = unknown,
  Notes = Record<string, unknown>,
> extends Search<T, Clue, Notes> {
  /** For a bug that strikes during the upgrade to a release that has it, and not afterwards. */
  onlyOnUpgrade?: boolean;
}

/** A symptom, or a test of exposure. */
export type ScanTest = Symptom & Exposure & { isExposure?: boolean };

export function symptom<T extends KubeObject, Clue, Notes>(definition: Symptom<T, Clue, Notes>): Symptom {
  return definition as unknown as Symptom;
}

export function exposure<T extends KubeObject, Clue, Notes>(definition: Exposure<T, Clue, Notes>): ScanTest {
  return { ...(definition as unknown as Exposure), isExposure: true };
}

const clock = new AsyncLocalStorage<() => number>();

/** Within `work`, ages count to what `now` gives. */
export function asOf<T>(now: () => number, work: () => T): T {
  return clock.run(now, work);
}

/** By the cluster's clock, or in a dump until its capture. Negative for a time that is not set or has not come. */
export function secondsSince(time: string | undefined): number {
  return time ? ((clock.getStore() ?? Date.now)() - Date.parse(time)) / 1000 : -1;
}
