import type { Bug, Milestone } from '../../bugs/bugs.ts';
import { reaches } from '../../results/policy.ts';
import type { Gap } from './source.ts';
import type { ObjectName } from './workloads.ts';

/** Whether a release has a bug. "maybe": it is older than all that is known of the bug. */
export type Has = 'yes' | 'maybe' | 'no';

export interface Standing {
  /** "unknown": the cluster's version is. */
  now: Has | 'unknown';
  /** With --to. */
  afterUpgrade?: Has;
}

interface Sighting {
  bug: string;
  object: ObjectName;
  shows: string;
  /** Of a manifest. */
  file?: string;
}

/** What `scan --json` prints. */
export interface Scan {
  /** The server's address, or the path that was read. */
  server: string;
  /** Of a live cluster. From a pod, it is all that tells two clusters apart. */
  context?: string;
  source: 'cluster' | 'dump' | 'manifests';
  version: string | null;
  platform?: string;
  namespace?: string;
  capturedAt?: string;
  to?: string;
  /** How many objects of each kind were looked at. */
  read: Record<string, number>;
  /** Objects that show a bug's symptom now. */
  findings: (Sighting & { workload: ObjectName })[];
  /** Objects that a bug would hit. */
  exposed: (Sighting & Standing)[];
  /** What the components' versions are known to have, whether or not anything shows it. */
  knownBugs: ({ bug: string; version: string; nearestFix: Milestone | null } & Pick<
    Bug,
    'symptom' | 'impact' | 'component'
  >)[];
  /** Every bug that the cluster has, may have or would get, and what became of the search for what it would hit. */
  searched: ({ bug: string; impact: Bug['impact']; outcome: Outcome } & Standing)[];
  /** What could not be read, and the bugs that could therefore not be looked for, or not everywhere. */
  unseen: (Gap & { bugs: string[] })[];
  notes: string[];
}

export type Outcome = 'hit' | 'exposed' | 'unseen' | 'none-exposed' | 'not-in-objects' | 'cluster-wide' | 'no-test';

export function isThere({ now }: Standing): boolean {
  return now === 'yes' || now === 'maybe';
}

export function isBrought(standing: Standing): boolean {
  return !isThere(standing) && (standing.afterUpgrade ?? 'no') !== 'no';
}

/** The exposed bugs that fail the command. With --to, as in advise, only those that the upgrade brings or may bring. */
export function blockers({ exposed, searched }: Scan, failOn: Bug['impact'] | undefined): string[] {
  return searched
    .filter((record) => failOn !== undefined && reaches({ record }, failOn))
    .filter((one) => !one.afterUpgrade || isBrought(one) || (one.now === 'maybe' && one.afterUpgrade === 'yes'))
    .filter(({ bug }) => exposed.some((one) => one.bug === bug))
    .map(({ bug }) => bug);
}

export function scanExitCode(scan: Scan, failOn?: Bug['impact']): number {
  if (scan.findings.length > 0 || blockers(scan, failOn).length > 0) return 1;
  return scan.unseen.length > 0 ? 3 : 0;
}
