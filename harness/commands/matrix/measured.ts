import semver from 'semver';
import { goesBy } from '../../bugs/bugs.ts';
import type { Measurements, Sighting } from '../../bugs/measurements.ts';
import { upstreamRelease } from '../../bugs/releases.ts';
import type { Results } from '../../results/schema.ts';
import type { MatrixColumn } from './table.ts';

/** Adds what these runs saw. An existing cluster says nothing of a release, as its site may have changed anything. */
export function withMeasured(earlier: Measurements, columns: MatrixColumn[]): Measurements {
  const all = { ...earlier };
  for (const { release: name, results } of columns) {
    const key = results && keyOf(name, results);
    if (!key) continue;
    const seen: Record<string, Sighting> = {};
    for (const bug of results.checks.flatMap(({ bugs = [] }) => bugs)) {
      if (bug.seen && goesBy(bug, key) && seen[bug.id] !== 'present') seen[bug.id] = bug.seen;
    }
    all[key] = Object.fromEntries(Object.entries({ ...all[key], ...seen }).toSorted(([a], [b]) => (a < b ? -1 : 1)));
  }
  return Object.fromEntries(Object.entries(all).toSorted(([a], [b]) => semver.compareBuild(a, b)));
}

/** A build counts only under a name that the user gave it, since its path or its tag means nothing elsewhere. */
function keyOf(name: string, { cluster }: Results): string | undefined {
  const release = upstreamRelease(cluster.openshift ?? cluster.version);
  if (!release || cluster.provider === 'existing') return undefined;
  return cluster.digests ? semver.parse(`${release}+${name}`)?.raw : release;
}
