import { seconds } from '../base/durations.ts';
import type { KubeObject } from '../kube/objects.ts';
import type { Recording } from './recording.ts';
import { reaches } from './versions.ts';

/** How much of a subject was looked at: its newest value, all its values, or those from now on. */
export type Extent = 'present' | 'past' | 'future';

/** How true the record was when it was read. */
export interface Freshness {
  /** Completes "the record of X …", where it cannot be relied on. */
  doubt?: string;
  /** Changes were on their way, though the watch had not stalled. They may also have come just after the read. */
  overtaken?: {
    /** The subject's own, as its samples. */
    missed: unknown[];
    /** When a list showed them. */
    listedAt: number;
    /** How much later the watch did. */
    lagMs: number;
  };
}

/**
 * Begins to find out whether a recording is current at this moment. For the past, catch the recording up before
 * asking for the answer: a list cannot show an object that came and went.
 */
export function freshnessOf<T extends KubeObject>(
  recording: Recording<T>,
  extent: Extent,
  samples: () => unknown[],
): () => Promise<Freshness> {
  const { changes, breaks, gaps } = recording;
  const [at, known, earlierBreaks] = [Date.now(), changes.length, breaks.length];
  const samplesKnown = samples().length;
  const comparison = recording.compare().then((compared) => ({ ...compared, missed: samples().slice(samplesKnown) }));
  // Nobody asks for the answer if the check ends first.
  comparison.catch(() => undefined);
  return async () => {
    const { version: listed, listedAt, keptUp, delivered, missed } = await comparison;
    const gap = gaps.find(({ from, to }) => from <= at && (extent !== 'future' || to >= at));
    if (gap) return { doubt: `has a gap of ${seconds(gap.to - gap.from)}` };
    const lastMissed = changes.findLastIndex(({ version = '' }) => reaches(listed, version));
    // What took another watch to deliver may have been held up for any length of time.
    const inTime = Math.min(delivered, breaks[earlierBreaks] ?? Infinity);
    if (!keptUp || lastMissed >= inTime) return { doubt: 'was behind the cluster, as its watch had stalled' };
    if (lastMissed < known) return {};
    return { overtaken: { missed, listedAt, lagMs: (changes[lastMissed]?.at ?? 0) - listedAt } };
  };
}
