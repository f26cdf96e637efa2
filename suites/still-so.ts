import pLimit from 'p-limit';
import type { Kind, KubeObject, KubeReader, Suspect } from 'kube-relapse';

/** Enough to hide a slow link's delay, and too few for the server to notice. */
const readsAtOnce = 8;

/** Reads each suspect once more, to rule out one that a list caught in passing. */
export async function stillSo<T extends KubeObject>(
  suspects: Suspect[],
  reader: KubeReader,
  kind: Kind<T>,
  holds: (object: T) => boolean = () => true,
): Promise<Suspect[]> {
  const limit = pLimit(readsAtOnce);
  const now = await Promise.all(suspects.map(({ object }) => limit(() => reader.find({ ...object, kind }))));
  return suspects.filter((_, index) => now[index] && holds(now[index]));
}
