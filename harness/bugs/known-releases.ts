// How much the records can know of a release. Few recorded bugs may only mean that few were looked for.
import semver from 'semver';
import type { Coverage } from './coverage.ts';
import { minorOf } from './minors.ts';

/** "young": its minor's regressions are still being found. "beyond": its notes were not read. */
export type Knowledge = 'read' | 'young' | 'beyond';

/** Most of a minor's regressions are mended in its first five patches, and only then do its notes tell of them. */
const settledPatch = 5;

export function knowledgeOf(coverage: Coverage | null, release: string): Knowledge {
  const last = coverage?.newest[minorOf(release)];
  // What an X.Y.0 broke is told only in the notes of its patches.
  if (!last || semver.gt(release, last) || semver.patch(last) === 0) return 'beyond';
  return semver.patch(last) < settledPatch ? 'young' : 'read';
}

export function beyondTheData(coverage: Coverage | null, release: string): string | undefined {
  if (knowledgeOf(coverage, release) !== 'beyond') return undefined;
  const minor = minorOf(release);
  const last = coverage?.newest[minor];
  const why =
    last && semver.patch(last) > 0
      ? `the notes of ${minor} were read up to ${last}`
      : `no patch notes of ${minor} were read`;
  return `${release} is beyond the data: ${why}. It may have bugs and fixes that are not listed.`;
}
