import semver from 'semver';
import { z } from 'zod';
import { sightingSchema, type Results, type Sighting } from '../results/schema.ts';
import { upstreamRelease } from './releases.ts';

export const measurementsSchema = z.object({
  schemaVersion: z.literal(1),
  releases: z.record(z.string(), z.record(z.string(), sightingSchema)),
});

/** By release, then by bug: what runs on kind saw. A bug that no check could judge there is left out. */
export type Measurements = z.infer<typeof measurementsSchema>['releases'];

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

export function releasesWhere(measurements: Measurements, id: string, sighting: Sighting): string[] {
  return Object.keys(measurements).filter((release) => measurements[release]?.[id] === sighting);
}
