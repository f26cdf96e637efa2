import type { ScanTest, Suspect } from '../../check/symptom.ts';
import { gapOf } from './live.ts';
import type { Kept, Search } from './search.ts';
import { isClusterWide, keyOf, type Gap, type Source } from './source.ts';
import { rareWorkloads } from './workloads.ts';

/** The objects that a test picked out, and what kept it from seeing all. */
export async function outcomeOf(
  test: ScanTest,
  found: Search,
  { reader }: Source,
): Promise<{ suspects: Suspect[]; gaps: Gap[] }> {
  const own = found.keptBy(test);
  const gaps = gapsOf(own, found, false);
  if (own.suspects.length === 0) return { suspects: [], gaps };
  const beside = Object.entries(test.beside ?? {}).map(([name, one]) => ({ name, ...found.keptBy(one) }));
  const lacking = beside.flatMap((kept) => gapsOf(kept, found, true));
  // A test may take the lack of an object for a sign, so it is not asked about a kind that was unread or broke off.
  const isBlind = beside.some((kept) =>
    gapsOf(kept, found, true).some(({ cause }) => cause !== 'absent' || kept.suspects.length === 0),
  );
  if (isBlind) return { suspects: [], gaps: [...gaps, ...lacking] };
  try {
    const notes = Object.fromEntries(beside.map(({ name, suspects }) => [name, suspects]));
    const narrowed = test.narrow?.(own.suspects, notes) ?? own.suspects;
    const suspects = narrowed.length > 0 ? ((await test.confirm?.(narrowed, reader)) ?? narrowed) : [];
    return { suspects, gaps: [...gaps, ...lacking] };
  } catch (error) {
    return { suspects: [], gaps: [...gaps, gapOf(error)] };
  }
}

function gapsOf({ kinds, failure }: Kept, { gaps, isManifests }: Search, isBeside: boolean): Gap[] {
  const ofKinds = kinds.flatMap((kind) => {
    const gap = gaps.get(keyOf(kind));
    if (gap?.cause !== 'absent') return gap ?? [];
    // Manifests are all of an application, but nothing of the cluster that it will meet.
    if (isManifests) return isBeside && isClusterWide(kind) ? gap : [];
    return kinds.length > 1 && rareWorkloads.includes(kind) ? [] : gap;
  });
  return failure ? [...ofKinds, { cause: 'failed', reason: failure }] : ofKinds;
}
