import semver from 'semver';
import type { Measurements, Sighting } from '../../bugs/measurements.ts';
import { upstreamRelease } from '../../bugs/releases.ts';
import type { Results } from '../../results/schema.ts';

/** Adds what these runs saw. A user's own build, or an existing cluster, says nothing of its upstream release. */
export function withMeasured(earlier: Measurements, runs: Results[]): Measurements {
  const all = { ...earlier };
  for (const { cluster, checks } of runs) {
    const release = upstreamRelease(cluster.version);
    if (!release || cluster.provider !== 'kind' || cluster.digests) continue;
    const seen: Record<string, Sighting> = {};
    for (const bug of checks.flatMap(({ bugs = [] }) => bugs)) {
      if (bug.seen && seen[bug.id] !== 'present') seen[bug.id] = bug.seen;
    }
    all[release] = Object.fromEntries(
      Object.entries({ ...all[release], ...seen }).toSorted(([a], [b]) => (a < b ? -1 : 1)),
    );
  }
  return Object.fromEntries(Object.entries(all).toSorted(([a], [b]) => semver.compare(a, b)));
}
