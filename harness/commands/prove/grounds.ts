import { InputError } from '../../base/errors.ts';
import { upstreamRelease } from '../../bugs/releases.ts';
import type { LoadedCheck } from '../../check/check.ts';
import { defaultRelease, releases } from '../../provision/releases.ts';
import { readCandidates, type Candidate } from '../../runner/candidates.ts';
import { buildOf, type BuildOptions } from '../../runner/options.ts';

/** The clusters that proofs may be tried on. */
export interface Grounds {
  /** In order of preference, each under the number of its release. */
  releases: Candidate[];
  /** Where faults are tried. */
  home: Candidate;
}

/** These three between them show most measured bugs, so preferring them keeps the number of clusters down. */
const preferredReleases = [defaultRelease, '1.32.2', '1.29.4'];

export async function groundsOf(options: BuildOptions & { on?: string[] }): Promise<Grounds> {
  const packaged = releases.filter((release) => release.packaged).map(({ version }) => version);
  const offered = await readCandidates(
    options.on ?? [options.kubernetes ?? defaultRelease, ...preferredReleases, ...packaged],
  );
  const unfit = offered.find(({ name, stored }) => stored ?? upstreamRelease(name) !== name);
  if (unfit) {
    throw new InputError(
      `--on takes releases, and builds under the number of their release, as in 1.35.2=FOLDER. "${unfit.name}" is neither.`,
    );
  }
  // Faults are tried on the user's build, if there is one. What a release has, only that release can show.
  const build = buildOf({ ...options, kubernetes: undefined });
  const [first] = Object.values(build).some(Boolean) ? [{ name: 'your-build', ...build }] : offered;
  return { releases: offered, home: first ?? { name: defaultRelease, kubernetes: defaultRelease } };
}

/** Where this check's faults are tried. One that needs OpenShift takes the first MicroShift, if there is any. */
export function homeOf({ needs = [] }: LoadedCheck, { home, releases: offered }: Grounds): Candidate | undefined {
  if (!needs.some(({ openShiftOnly }) => openShiftOnly)) return home;
  return [home, ...offered].find(({ microshiftBinaries }) => microshiftBinaries);
}
