import { Event, Pod } from '../kube/kinds.ts';
import { runLabel } from '../kube/labels.ts';
import { gone, type State } from '../observe/states.ts';
import { isNow, objectsOf, Subject } from '../observe/subject.ts';

const startFailures = new Set(['ErrImageNeverPull', 'ImagePullBackOff', 'ErrImagePull', 'InvalidImageName']);
const refusedPod = /violates PodSecurity|security context constraint/;

/** Why waiting is pointless: a pod of the check's can never start. */
export function deadEnd<T>(subject: Subject<T>): string | undefined {
  const { recorder } = subject;
  const names = recorder.shared ? objectsOf(subject).map(({ metadata }) => `${metadata.name}-`) : [''];
  for (const { metadata, status } of recorder.current(Pod)) {
    if (!recorder.owns(metadata.namespace) && !metadata.labels?.[runLabel]) continue;
    if (!names.some((name) => `${metadata.name}-`.startsWith(name))) continue;
    for (const { image, state } of [...(status?.initContainerStatuses ?? []), ...(status?.containerStatuses ?? [])]) {
      const reason = state?.waiting?.reason ?? '';
      if (!startFailures.has(reason)) continue;
      return `the pod ${metadata.name} cannot get the image "${image}" (${reason}); see --image and --registry`;
    }
  }
  const refusal = recorder
    .current(Event)
    .filter(({ metadata }) => recorder.owns(metadata.namespace))
    .find(({ reason, message }) => reason === 'FailedCreate' && refusedPod.test(message ?? ''));
  return refusal && `the cluster refuses the check's pods: ${refusal.message}`;
}

/** Why the subject will never be in the state, whatever the cluster does. */
export function pointOfNoReturn<T>(subject: Subject<T>, wanted: State<T>): string | undefined {
  if (isNow(subject, gone)) return `${subject.label} was deleted`;
  const now = subject.samples().at(-1) as { kind?: string; status?: { phase?: string; message?: string } } | undefined;
  const asksForPhase = (wanted as typeof now)?.status?.phase !== undefined;
  const ended = now?.kind === 'Pod' && ['Failed', 'Succeeded'].includes(now.status?.phase ?? '');
  if (!ended || !asksForPhase || isNow(subject, wanted)) return undefined;
  return `${subject.label} ended as ${now.status?.phase}. ${now.status?.message ?? ''}`.trim();
}
