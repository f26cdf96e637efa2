import type { Pod } from 'kube-relapse';

type ContainerStatuses = NonNullable<NonNullable<Pod['status']>['containerStatuses']>;

/** A Go program ends with this when it panics, and with another when it loses its lease. */
const panicCode = 2;

export function containersOf(pods: Pod[]): ContainerStatuses {
  return pods.flatMap(({ status }) => status?.containerStatuses ?? []);
}

/** The IDs of the containers that are running. */
export function runningIn(pods: Pod[]): string[] {
  return containersOf(pods).flatMap(({ state, containerID = '' }) => (state?.running ? [containerID] : []));
}

/** Only these containers count, since an earlier one may have been stopped on purpose with the same code. */
export function hasPanicked(pods: Pod[], containerIDs: string[]): boolean {
  return containersOf(pods)
    .flatMap(({ state, lastState }) => [state?.terminated, lastState?.terminated])
    .some((end) => end?.exitCode === panicCode && containerIDs.includes(end.containerID ?? ''));
}
