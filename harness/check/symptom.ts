import type { Kind, KubeObject } from '../kube/objects.ts';
import type { KubeReader } from '../kube/reader.ts';

/** An object that may show a bug, with as little of it as is needed to make sure. */
export interface Suspect<Clue = unknown> {
  object: { kind: string; namespace?: string; name: string };
  clue: Clue;
}

/** How `scan` knows a bug in a live cluster, by reading alone. */
export interface Symptom<T extends KubeObject = KubeObject, Clue = unknown> {
  /** The id of its record. */
  bug: string;
  /** What is wrong with such an object, in a few words. */
  shows: string;
  kind: Kind<T>;
  fieldSelector?: string;
  /** Sees every object of the kind once. Anything but false, null or undefined is kept, so keep it small. */
  suspect(object: T): Clue | false | undefined;
  /** Which of them do show it, where that takes other objects. It is not called with none. */
  confirm?(suspects: Suspect<Clue>[], reader: KubeReader): Promise<Suspect[]>;
}

export function symptom<T extends KubeObject, Clue>(definition: Symptom<T, Clue>): Symptom {
  return definition as unknown as Symptom;
}

/** Negative for a time that is not set or has not come. */
export function secondsSince(time: string | undefined): number {
  return time ? (Date.now() - Date.parse(time)) / 1000 : -1;
}
