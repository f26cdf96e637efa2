import { addedContainers, ownContainers } from '../kube/containers.ts';
import { isContention } from '../kube/contention.ts';
import { Event, Pod, type Deployment } from '../kube/kinds.ts';
import { runLabel } from '../kube/labels.ts';
import { Recorder } from '../observe/recorder.ts';
import { gone, type State } from '../observe/states.ts';
import { isNow, objectsOf, RecordedSubject, Subject } from '../observe/subject.ts';
import { timeouts } from '../observe/timeouts.ts';
import { nextSteps, type NextStep } from './next-steps.ts';
import { Inconclusive } from './outcomes.ts';
import { outsiderIn } from './refusers.ts';
import { currentStep } from './step-context.ts';

const hopelessPulls = new Set(['ErrImageNeverPull', 'InvalidImageName', 'SignatureValidationFailed']);
const failedPulls = new Set([...hopelessPulls, 'ImagePullBackOff', 'ErrImagePull']);
const registrySaysNo = /not found|manifest unknown|unauthorized|denied|no match for platform/i;

/** Why waiting is pointless: a pod of the check's can never be made, start or end. */
export function deadEnd<T>(subject: Subject<T>): Inconclusive | undefined {
  const { recorder } = subject;
  for (const pod of podsBehind(subject)) {
    const stuck = pullFailure(pod, (waiting) => isForGood(waiting, pod, recorder)) ?? keptAlive(pod, recorder);
    if (stuck) return stuck;
  }
  const isAboutEvents = subject instanceof RecordedSubject && subject.recording.scope.kind.kind === Event.kind;
  return isAboutEvents ? undefined : refusedPod(subject);
}

/** A pod that has yet to get its image, whether or not it will. No claim about what it did can be judged. */
export function imageAwaited<T>(subject: Subject<T>): Inconclusive | undefined {
  return podsBehind(subject)
    .map((pod) => pullFailure(pod, () => true))
    .find(Boolean);
}

/** What the scheduler says of a node that will not come to fit by itself. Kubernetes' own taints come and go. */
const lastingMisfit = /didn't match Pod's node affinity|untolerated taint(?! \{node\.kubernetes\.io)/;

/** What the scheduler says of a pod that it cannot place. */
export function unplacedPod<T>(subject: Subject<T>): Inconclusive | undefined {
  const { recorder } = subject;
  for (const { metadata, status } of recorder.current(Pod)) {
    const unplaced = status?.conditions?.find(({ reason }) => reason === 'Unschedulable');
    if (!unplaced || !recorder.owns(metadata.namespace)) continue;
    const [ofNodes = ''] = (unplaced.message ?? '').split(' preemption:');
    // A check may keep some other pod waiting on purpose, or bring the node itself. An unnamed taint may be any.
    const isLasting =
      descendsFrom(subject, metadata.name) &&
      !recorder.applied.some(({ kind }) => kind === 'Node') &&
      !ofNodes.includes('taint(s)');
    const nextStep = ofNodes.split(/, (?=\d)/).every((misfit) => lastingMisfit.test(misfit))
      ? { ...nextSteps.noSuchNode, lasting: isLasting }
      : nextSteps.noRoom;
    return new Inconclusive(`no node takes the pod ${metadata.name} (${unplaced.message})`, nextStep);
  }
  return undefined;
}

/** For a scene that ran out of time: the component that has not so much as looked at the subject, if there is one. */
export function idleComponent<T>(subject: Subject<T>): NextStep | undefined {
  for (const { metadata, spec = { containers: [] }, status } of podsBehind(subject)) {
    if (!descendsFrom(subject, metadata.name) || status?.phase !== 'Pending' || status.startTime) continue;
    if (spec.nodeName) return nextSteps.kubeletDown;
    if (!status.conditions && spec.schedulerName === 'default-scheduler') return nextSteps.schedulerDown;
  }
  const latest = objectsOf(subject).at(-1) as Deployment | undefined;
  const isUnseen = latest?.apiVersion === 'apps/v1' && latest.status && latest.status.observedGeneration === undefined;
  return isUnseen ? nextSteps.controllersDown : undefined;
}

function descendsFrom<T>(subject: Subject<T>, name: string | undefined): boolean {
  return objectsOf(subject).some(({ metadata }) => `${name}-`.startsWith(`${metadata.name}-`));
}

/** In the run's own namespace, only what descends from the subject is its business. */
function concerns<T>(subject: Subject<T>, name: string | undefined): boolean {
  return !subject.recorder.shared || descendsFrom(subject, name);
}

function podsBehind<T>(subject: Subject<T>): Pod[] {
  const { recorder } = subject;
  const isOurs = ({ metadata }: Pod): boolean =>
    recorder.shared || recorder.owns(metadata.namespace) || metadata.labels?.[runLabel] !== undefined;
  return recorder.current(Pod).filter((pod) => isOurs(pod) && concerns(subject, pod.metadata.name));
}

interface Waiting {
  reason?: string;
  message?: string;
}

function pullFailure({ metadata, status }: Pod, counts: (waiting: Waiting) => boolean): Inconclusive | undefined {
  for (const { image, state } of [...(status?.initContainerStatuses ?? []), ...(status?.containerStatuses ?? [])]) {
    const { waiting = {} } = state ?? {};
    if (!failedPulls.has(waiting.reason ?? '') || !counts(waiting)) continue;
    const nextStep = isRefused(waiting) ? nextSteps.noSuchImage : nextSteps.failedPull;
    return new Inconclusive(`the pod ${metadata.name} cannot get the image "${image}" (${waiting.reason})`, nextStep);
  }
  return undefined;
}

function isRefused({ reason = '', message = '' }: Waiting): boolean {
  return hopelessPulls.has(reason) || registrySaysNo.test(message);
}

/** One failed pull may be a passing fault of the network, and the kubelet tries again after 10 s. */
function isForGood(waiting: Waiting, pod: Pod, recorder: Recorder): boolean {
  if (isRefused(waiting)) return true;
  const failures = recorder
    .current(Event)
    .filter(
      (event) => event.involvedObject.uid === pod.metadata.uid && event.message?.startsWith('Failed to pull image'),
    );
  const containers = (pod.spec?.containers.length ?? 0) + (pod.spec?.initContainers?.length ?? 0);
  return failures.some(({ count = 1 }) => count > 1) || failures.length > containers;
}

/** A pod ends only when all its containers have, those that a webhook added too. */
function keptAlive(pod: Pod, recorder: Recorder): Inconclusive | undefined {
  const isHeld = (version: Pod): boolean => {
    const policy = version.spec?.restartPolicy;
    const isOver = (exitCode?: number): boolean =>
      exitCode !== undefined && (policy === 'Never' || (policy === 'OnFailure' && exitCode === 0));
    return (
      addedContainers(version).some(({ state }) => state?.running) &&
      ownContainers(version).every(({ state }) => isOver(state?.terminated?.exitCode))
    );
  };
  if (pod.metadata.deletionTimestamp || !isHeld(pod)) return undefined;
  const since = recorder
    .recordingsOf(Pod)
    .flatMap(({ changes }) => changes)
    .find(({ object }) => object.metadata.uid === pod.metadata.uid && isHeld(object));
  if (Date.now() - (since?.at ?? 0) < timeouts.statusUpdate) return undefined;
  const names = addedContainers(pod).flatMap(({ name, state }) => (state?.running ? [`"${name}"`] : []));
  const added = `${names.join(' and ')}, which the cluster added to it`;
  return new Inconclusive(`the pod ${pod.metadata.name} cannot finish while ${added}, runs on`, nextSteps.sidecar);
}

function refusedPod<T>(subject: Subject<T>): Inconclusive | undefined {
  const { recorder } = subject;
  const own = currentStep().activity?.created ?? recorder.applied;
  for (const { metadata, involvedObject, reason, message = '' } of recorder.current(Event)) {
    const isOurs = recorder.shared ? concerns(subject, involvedObject.name) : recorder.owns(metadata.namespace);
    const mayPass = isContention(message) || message.includes('failed calling webhook');
    const refuser = isOurs && reason === 'FailedCreate' && !mayPass && outsiderIn(message, own);
    if (refuser) return new Inconclusive(`the cluster refuses the check's pods: ${message}`, refuser.nextStep);
  }
  return undefined;
}

/** Why the subject will never be in the state, whatever the cluster does. */
export function pointOfNoReturn<T>(subject: Subject<T>, wanted: State<T>): Inconclusive | undefined {
  const nextStep = nextSteps.unexpectedScene;
  if (subject instanceof RecordedSubject && isNow(subject, gone))
    return new Inconclusive(`${subject.label} was deleted`, nextStep);
  const now = subject.samples().at(-1) as { kind?: string; status?: { phase?: string; message?: string } } | undefined;
  const asksForPhase = (wanted as typeof now)?.status?.phase !== undefined;
  const ended = now?.kind === 'Pod' && ['Failed', 'Succeeded'].includes(now.status?.phase ?? '');
  if (!ended || !asksForPhase || isNow(subject, wanted)) return undefined;
  return new Inconclusive(
    `${subject.label} ended as ${now.status?.phase}. ${now.status?.message ?? ''}`.trim(),
    nextStep,
  );
}
