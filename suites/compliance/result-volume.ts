import {
  eventually,
  PersistentVolume,
  PersistentVolumeClaim,
  Reading,
  state,
  type CronJob,
  type Place,
  type Watched,
} from 'kube-relapse';

/** A real scan takes minutes. */
export const scanMs = 600_000;

/**
 * A real scan keeps its raw results on a claim named after it. That and its volume go in the ledger as soon as they are
 * there, or a killed run would leave them. A scan that stores nothing ends, and gets its rerunner, without one.
 */
export async function adoptResultVolume(place: Place, scan: string, rerunner: Watched<CronJob>): Promise<void> {
  await place.record([PersistentVolumeClaim]);
  const claim = place.watch(PersistentVolumeClaim, scan);
  const isThere = async (wanted: (claim: PersistentVolumeClaim) => unknown): Promise<boolean> => {
    const reading = new Reading(`the claim ${scan}`, place.recorder, async () => ({
      there: claim.seen.some(wanted),
      over: rerunner.is({}),
    }));
    const settled = state(
      'there, or the scan over',
      ({ there, over }: { there: boolean; over: boolean }) => there || over,
    );
    return (await eventually(reading, settled, { within: scanMs })).there;
  };

  if (!(await isThere(() => true))) return;
  await place.adopt(claim);
  if (!(await isThere(({ spec }) => spec?.volumeName))) return;
  await place.adopt(await place.watchClusterWide(PersistentVolume, claim.latest.spec?.volumeName ?? ''));
}
