import type { Bug } from '../bugs/bugs.ts';
import type { Kind, KubeObject } from '../kube/objects.ts';
import type { FittedField, PodSecurity } from '../sandbox/platform/pods.ts';
import type { Need, Spare } from './cluster.ts';
import type { Fault } from './faults.ts';
import type { Scene } from './scene.ts';

/** How a bug shows in one check. */
export interface KnownBug {
  /** The id of a record in a bugs.yaml, which has the component and the releases. */
  bug: string;
  /** The judgements that it breaks. */
  breaks: string | string[];
  /** Where no fixed release can be had: the id of a check that shares those judgements and passes. */
  twin?: string;
  /** It shows only when a race goes one way. The judgements then need `raceWasRun`. */
  race?: boolean;
  /** Breaks the same judgements in another way, which `prove` expects the signature not to excuse. */
  lookalike?: Fault;
}

export interface LoadedBug extends KnownBug {
  record: Bug;
  /** Those of the record's releases on which a run has seen it. */
  measured: string[];
  /** Those on which its check could judge, and saw it absent. */
  measuredAbsent?: string[];
}

export interface CheckMetadata {
  /** AREA/RULE, as in the file's path. It never changes. */
  id: string;
  /** What must be true, in one sentence. */
  rule: string;
  /** URLs of the public reports. */
  reports: string[];
  /** About how long it takes. The longest start first, and shards are balanced by it. */
  seconds: number;
  /** How much longer it may take before it counts as stuck, if ten minutes are too few. */
  overrunSeconds?: number;
  /** Runs only with --slow, and in a certification. */
  slow?: boolean;
  /** Whether it judges the cluster itself, which is the default, or an operator. */
  subject?: 'cluster' | 'operator';
  /** Files under the fixtures folder, besides `<id>.yaml`. */
  fixtures?: string[];
  /** Kinds to record besides pods, events and those in the fixtures. */
  kinds?: Kind[];
  needs?: Need[];
  /** The Pod Security level of its namespace, if `restricted` is too little. */
  podSecurity?: PodSecurity;
  /** What the sandbox must not add to its pods, such as `resources` for a BestEffort pod. */
  leaveUnset?: FittedField[];
  /** Names of things that it cannot share with another check. */
  exclusive?: string[];
  /** It gets the cluster to itself, after the others. With a name, it shares only with checks that give the same. */
  alone?: true | string;
  /** All that it needs. Our own kind cluster has a spare of each, where it takes its turn beside the other checks. */
  spare?: Spare;
  knownBugs?: KnownBug[];
  faults?: Fault[];
}

export interface Check extends CheckMetadata {
  body: (scene: Scene) => Promise<unknown>;
}

/** Where a check is. Its id follows from its path, so filtering needs no loading. */
export interface CheckFile {
  id: string;
  file: string;
  fixturesFolder: string;
  /** Where its bugs' records may be. By default, among the built-in checks. */
  suitesFolders?: string[];
}

/** A check with its fixtures and its bugs' records. */
export interface LoadedCheck extends Check, CheckFile {
  knownBugs?: LoadedBug[];
  /** The one that a need asks for, or else its own. */
  spare?: Spare;
  /** The records that it points at, and those of its reports. */
  bugs?: Bug[];
  manifests: KubeObject[];
}

export function check(metadata: CheckMetadata, body: Check['body']): Check {
  return { ...metadata, body };
}

export function judgementsBrokenBy({ breaks }: Pick<KnownBug, 'breaks'>): string[] {
  return [breaks].flat();
}

/** A check's own faults, then the lookalikes of its known bugs. A task names one by its place in this list. */
export function faultsOf({ faults = [], knownBugs = [] }: CheckMetadata): Fault[] {
  return [...faults, ...knownBugs.flatMap(({ lookalike }) => lookalike ?? [])];
}

/** Who shares its turn on the cluster: with `undefined` everyone, with a name those who give it too, with `true` nobody. */
export function sharersOf({ alone, needs = [] }: CheckMetadata, fault?: Fault): true | string | undefined {
  const asked = new Set([alone, ...[...needs, ...(fault?.needs ?? [])].map((need) => need.alone)]);
  asked.delete(undefined);
  return asked.size > 1 ? true : [...asked][0];
}
