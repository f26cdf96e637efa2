import { Pod, replay, type Fault, type Proving } from 'kube-relapse';

function failedAt({ status }: Pod): number {
  return Math.max(
    ...(status?.containerStatuses ?? []).map(({ state }) => Date.parse(state?.terminated?.finishedAt ?? '')),
  );
}

/** Seconds from the end of the last of these pods to the creation of the next: the times that the controller goes by. */
export function secondsBetween(failed: Pod[], next: Pod | undefined): number {
  return (Date.parse(next?.metadata.creationTimestamp ?? '') - Math.max(...failed.map(failedAt))) / 1000;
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
