import type { Bug, Milestone } from '../../bugs/bugs.ts';

/** What `scan --json` prints. */
export interface Scan {
  server: string;
  version: string;
  /** Objects that show a bug's symptom now. */
  findings: { bug: string; object: { kind: string; namespace?: string; name: string }; shows: string }[];
  /** What the components' versions are known to have, whether or not anything shows it. */
  knownBugs: ({ bug: string; version: string; nearestFix: Milestone | null } & Pick<
    Bug,
    'symptom' | 'impact' | 'component'
  >)[];
  /** What could not be read, and the bugs that could therefore not be looked for. */
  unseen: { bugs: string[]; reason: string }[];
  notes: string[];
}

export function scanExitCode({ findings, unseen }: Scan): number {
  if (findings.length > 0) return 1;
  return unseen.length > 0 ? 3 : 0;
}
