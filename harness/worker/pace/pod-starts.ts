import type { LoadedCheck } from '../../check/check.ts';
import { Pod } from '../../kube/kinds.ts';
import type { Recorder } from '../../observe/recorder.ts';
import { podIn } from '../../sandbox/platform/pods.ts';

/** Whether a fixture has a pod that a kubelet may get. A wrong guess costs only time. */
export function startsPods({ manifests }: LoadedCheck): boolean {
  return manifests.some((manifest) => {
    const spec = podIn(manifest)?.spec;
    return spec && !spec.schedulingGates?.length && (spec.schedulerName ?? 'default-scheduler') === 'default-scheduler';
  });
}

/** The UIDs of the pods that have a node, and that its kubelet has yet to start or to give up on. */
export function startingPods(recorder: Recorder): string[] {
  return recorder.current(Pod).flatMap((pod) => (isStarting(pod) ? (pod.metadata.uid ?? []) : []));
}

/** The UIDs of the pods in which a container runs or has run. */
export function startedPods(recorder: Recorder): string[] {
  return recorder.current(Pod).flatMap((pod) => (hasStarted(pod) ? (pod.metadata.uid ?? []) : []));
}

function hasStarted({ status }: Pod): boolean {
  const containers = [...(status?.initContainerStatuses ?? []), ...(status?.containerStatuses ?? [])];
  return containers.some(({ containerID }) => containerID);
}

function isStarting({ metadata, spec, status }: Pod): boolean {
  if (!spec?.nodeName || metadata.deletionTimestamp || status?.phase !== 'Pending') return false;
  const containers = [...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])];
  return containers.every(({ state }) =>
    ['ContainerCreating', 'PodInitializing'].includes(state?.waiting?.reason ?? ''),
  );
}
