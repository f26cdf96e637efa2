import { ownContainers } from '../kube/containers.ts';
import type { Pod } from '../kube/kinds.ts';
import { state, type Predicate } from '../observe/states.ts';
import { latestOf, valuesOf } from '../observe/subject.ts';
import type { Watched } from '../sandbox/watched.ts';

/** The state of an operator's pod that has stopped, or been started again, since this call. */
export function interruptedFromNow(pod: Watched<Pod>): Predicate<Pod> {
  const earlier = new Set(valuesOf(pod).slice(0, -1));
  const restartsBefore = restartsOf(latestOf(pod));
  return state(
    'restarted or in CrashLoopBackOff',
    (now: Pod) =>
      !earlier.has(now) &&
      (now.metadata.deletionTimestamp !== undefined ||
        restartsOf(now) > restartsBefore ||
        ownContainers(now).some((container) => !container.state?.running)),
    ({ status }) => status?.containerStatuses?.map(({ restartCount, state: now }) => ({ restartCount, ...now })),
  );
}

function restartsOf(pod: Pod): number {
  return ownContainers(pod).reduce((sum, { restartCount }) => sum + restartCount, 0);
}
