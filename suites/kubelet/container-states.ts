import { expect, type Pattern, type Pod } from 'kube-relapse';

export type ContainerStatus = NonNullable<NonNullable<Pod['status']>['containerStatuses']>[number];

export const running = { state: { running: {} } };

/** The kubelet has published nothing of the container yet. It words that otherwise once a mesh adds an init container. */
export const unreported = {
  state: { waiting: { reason: expect.stringMatching(/^(ContainerCreating|PodInitializing)$/) } },
};

/** The state of a pod in which this container's status fits a pattern. */
export function container(name: string, status: Pattern<ContainerStatus>): Pattern<Pod> {
  return { status: { containerStatuses: [{ name, ...status }] } };
}

/** The same for an init container or a sidecar. */
export function initContainer(name: string, status: Pattern<ContainerStatus>): Pattern<Pod> {
  return { status: { initContainerStatuses: [{ name, ...status }] } };
}

export function statusOf({ status }: Pod, name: string): ContainerStatus | undefined {
  return [...(status?.initContainerStatuses ?? []), ...(status?.containerStatuses ?? [])].find(
    (one) => one.name === name,
  );
}

/** The ID by which the runtime knows a container. */
export function runtimeIdOf(pod: Pod, name: string): string {
  return statusOf(pod, name)?.containerID?.replace(/^.*\/\//, '') ?? '';
}
