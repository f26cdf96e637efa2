import { InputError } from '../../base/errors.ts';
import type { BugData } from '../../bugs/best-patch.ts';
import { namedRelease, type NamedRelease } from '../../bugs/named-release.ts';
import { upgradeFrom } from '../../bugs/upgrade.ts';

/** The releases that a scan is asked about. */
export interface Question {
  /** In place of the version that the source gives. */
  kubernetes?: string;
  /** The release of an upgrade. */
  to?: string;
  notes?: string[];
}

export function questionOf(flags: { kubernetes?: string; to?: string }, data: BugData): Question {
  const [now, goal] = [flags.kubernetes, flags.to].map((name) => (name === undefined ? undefined : namedRelease(name)));
  if (now?.precision === 'minor') {
    throw new InputError(
      `--kubernetes ${now.name} names no patch, and the patches of a minor differ in their bugs. Give the version that "kubectl version" prints.`,
    );
  }
  const to = goal && upgradeFrom(data, goal, goal, new Date().toISOString()).target.to;
  return { kubernetes: now?.release, to, notes: [...takenAs(now, now?.release), ...takenAs(goal, to)] };
}

function takenAs(typed: NamedRelease | undefined, release: string | undefined): string[] {
  if (!typed || (typed.maker !== 'openshift' && typed.precision === 'exact')) return [];
  const name = typed.maker === 'openshift' ? `OpenShift ${typed.name}` : typed.name;
  return [`${name} is taken as Kubernetes ${release}${typed.precision === 'minor' ? ', its best known patch' : ''}.`];
}
