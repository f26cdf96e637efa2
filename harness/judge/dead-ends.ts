import { Event, Pod } from '../kube/kinds.ts';
import { runLabel } from '../kube/labels.ts';
import type { Recorder } from '../observe/recorder.ts';

const startFailures = new Set(['ErrImageNeverPull', 'ImagePullBackOff', 'ErrImagePull', 'InvalidImageName']);
const refusedPod = /violates PodSecurity|security context constraint/;

/** Why waiting is pointless: a pod of the check's can never start. */
export function deadEnd(recorder: Recorder): string | undefined {
  const ourNamespaces = new Set(
    recorder.applied.filter(({ kind }) => kind === 'Namespace').map(({ metadata }) => metadata.name),
  );
  for (const { metadata, status } of recorder.current(Pod)) {
    if (!ourNamespaces.has(metadata.namespace) && !metadata.labels?.[runLabel]) continue;
    for (const { image, state } of [...(status?.initContainerStatuses ?? []), ...(status?.containerStatuses ?? [])]) {
      const reason = state?.waiting?.reason ?? '';
      if (!startFailures.has(reason)) continue;
      return `the pod ${metadata.name} cannot get the image "${image}" (${reason}); see --image and --registry`;
    }
  }
  const refusal = recorder
    .current(Event)
    .filter(({ metadata }) => ourNamespaces.has(metadata.namespace))
    .find(({ reason, message }) => reason === 'FailedCreate' && refusedPod.test(message ?? ''));
  return refusal && `the cluster refuses the check's pods: ${refusal.message}`;
}
