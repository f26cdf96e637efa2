import type { Pod } from './kinds.ts';

/** Names the containers that a pod's manifest had, before any webhook added its own. */
export const containersAnnotation = 'kube-relapse.io/containers';

type ContainerStatus = NonNullable<NonNullable<Pod['status']>['containerStatuses']>[number];

function isOwn({ metadata }: Pod, name: string): boolean {
  return metadata.annotations?.[containersAnnotation]?.split(',').includes(name) ?? true;
}

/** The statuses of a pod's containers, less those that the platform added. */
export function ownContainers(pod: Pod): ContainerStatus[] {
  return (pod.status?.containerStatuses ?? []).filter(({ name }) => isOwn(pod, name));
}

/** The statuses of the containers that the platform added, native sidecars aside. */
export function addedContainers(pod: Pod): ContainerStatus[] {
  return (pod.status?.containerStatuses ?? []).filter(({ name }) => !isOwn(pod, name));
}

/** The one that a command or a log means when it names none. */
export function mainContainer(pod: Pod): string | undefined {
  const chosen = pod.metadata.annotations?.['kubectl.kubernetes.io/default-container'];
  return chosen ?? pod.spec?.containers.find(({ name }) => isOwn(pod, name))?.name;
}
