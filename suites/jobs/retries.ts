import { Inconclusive, Pod, replay, type Fault, type Proving } from 'kube-relapse';

/** A pod that the kubelet rejected has no container that ended, and so nothing to time a retry from. */
function failedAt({ metadata, status }: Pod): number {
  const ends = (status?.containerStatuses ?? []).map(({ state }) => Date.parse(state?.terminated?.finishedAt ?? ''));
  const end = Math.max(...ends);
  if (!Number.isFinite(end)) throw new Inconclusive(`the pod ${metadata.name} does not show when its containers ended`);
  return end;
}

/** Seconds from the end of a pod to the creation of the next: the times that the controller goes by. */
export function secondsBetween(failed: Pod, next: Pod | undefined): number {
  return (Date.parse(next?.metadata.creationTimestamp ?? '') - failedAt(failed)) / 1000;
}

/**
 * The controller counts its delay from the failure that it learnt of last. A kubelet reports pods in no fixed order,
 * so that need not be the pod that ended last.
 */
export function reportedLast(snapshots: Pod[][]): Pod {
  const straggler = snapshots.flat().findLast(({ status }) => status?.phase !== 'Failed');
  const failed = snapshots.at(-1)?.find(({ metadata }) => metadata.uid === straggler?.metadata.uid);
  if (failed?.status?.phase !== 'Failed') throw new Error('the record does not show which pod failed last');
  return failed;
}

/** A replay in which every pod ends this much later, which leaves that much less before its successor. */
export function endingLater(seconds: number, proving: Proving): Fault {
  return replay(Pod, {
    ...proving,
    edit({ status }) {
      for (const ended of status?.containerStatuses?.flatMap(({ state }) => state?.terminated ?? []) ?? []) {
        ended.finishedAt = new Date(Date.parse(ended.finishedAt ?? '') + seconds * 1000).toISOString();
      }
    },
  });
}
