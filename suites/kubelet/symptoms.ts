import { exposure, Pod, secondsSince, symptom } from 'kube-relapse';
import { containersOf, sidecarsOf, statusesOf } from '../pod-parts.ts';

type Container = ReturnType<typeof containersOf>[number];

/** A shorter sleep is the usual wait for a load balancer, and within the default grace period. */
const longSleepSeconds = 30;

/** A kubelet acts within seconds. This leaves room for a busy one. */
const overdueSeconds = 60;

/** The kubelet reads "$$" and "$(NAME)" as one, and damages the character after any other dollar sign. */
function isDamaged(text: string | undefined): boolean {
  return typeof text === 'string' && text.includes('$') && /\$\P{ASCII}/u.test(text.replace(/\$\$|\$\([^)]*\)/g, ' '));
}

function hasDamagedText({ env, command, args }: Container): boolean {
  return !!(env?.some(({ value }) => isDamaged(value)) || command?.some(isDamaged) || args?.some(isDamaged));
}

function usesASecret({ env, envFrom }: Container): boolean {
  return !!(env?.some(({ valueFrom }) => valueFrom?.secretKeyRef) || envFrom?.some(({ secretRef }) => secretRef));
}

/** The containers that the runtime cannot be asked to create. */
function notUtf8(pod: Pod): Container[] {
  return statusesOf(pod)
    .filter(
      ({ state }) =>
        state?.waiting?.reason === 'CreateContainerError' && /invalid UTF-8/.test(state.waiting.message ?? ''),
    )
    .flatMap(({ name }) => containersOf(pod).filter((container) => container.name === name));
}

/** How long a probe that never passes lets a container live. */
function allowanceOf({
  initialDelaySeconds = 0,
  failureThreshold = 3,
  periodSeconds = 10,
}: NonNullable<Container['startupProbe']>): number {
  return initialDelaySeconds + failureThreshold * periodSeconds;
}

export default [
  exposure({
    bug: 'kubernetes#136323',
    shows: 'a variable or an argument has a dollar sign before a non-ASCII character',
    kind: Pod,
    suspect: (pod) => containersOf(pod).some(hasDamagedText),
  }),
  symptom({
    bug: 'kubernetes#136323',
    shows: 'a container with a dollar sign before a non-ASCII character is in CreateContainerError',
    kind: Pod,
    suspect: (pod) => notUtf8(pod).some(hasDamagedText),
  }),
  symptom({
    bug: 'kubernetes#139132',
    shows: 'a container with a variable from a Secret is in CreateContainerError over invalid UTF-8',
    kind: Pod,
    suspect: (pod) => notUtf8(pod).some((container) => usesASecret(container) && !hasDamagedText(container)),
  }),
  exposure({
    bug: 'kubernetes#125880',
    shows: 'it has more than one sidecar',
    kind: Pod,
    suspect: (pod) => sidecarsOf(pod).length > 1,
  }),
  exposure({
    bug: 'kubernetes#132826',
    shows: 'it is never restarted, and a sidecar and another container both have a startup probe',
    kind: Pod,
    suspect: (pod) =>
      pod.spec?.restartPolicy === 'Never' &&
      sidecarsOf(pod).some(({ startupProbe }) => startupProbe) &&
      containersOf(pod).filter(({ startupProbe }) => startupProbe).length > 1,
  }),
  exposure({
    bug: 'kubernetes#116032',
    shows: 'it has a postStart hook that could hang',
    kind: Pod,
    suspect: (pod) =>
      containersOf(pod).some(({ lifecycle }) => lifecycle?.postStart?.exec ?? lifecycle?.postStart?.httpGet),
  }),
  exposure({
    bug: 'kubernetes#134338',
    shows: `it has a preStop sleep of ${longSleepSeconds} s or more`,
    kind: Pod,
    suspect: (pod) =>
      containersOf(pod).some(({ lifecycle }) => (lifecycle?.preStop?.sleep?.seconds ?? 0) >= longSleepSeconds),
  }),
  exposure({
    bug: 'kubernetes#141155',
    shows: "a container's startup probe allows more time than its liveness probe",
    kind: Pod,
    suspect: (pod) =>
      containersOf(pod).some(
        ({ startupProbe, livenessProbe }) =>
          startupProbe && livenessProbe && allowanceOf(startupProbe) > allowanceOf(livenessProbe),
      ),
  }),
  symptom({
    bug: 'kubernetes#132826',
    shows: 'its restarted sidecar has outlived its startup probe, and counts neither as started nor as failed',
    kind: Pod,
    onlyWhereListed: true,
    suspect: (pod) =>
      pod.spec?.restartPolicy === 'Never' &&
      pod.status?.phase === 'Pending' &&
      sidecarsOf(pod).some(({ name, startupProbe }) => {
        const { started, restartCount = 0, state } = statusesOf(pod).find((status) => status.name === name) ?? {};
        // A probe that takes its whole time limit stretches each period.
        const slowest =
          startupProbe &&
          allowanceOf(startupProbe) + (startupProbe.failureThreshold ?? 3) * (startupProbe.timeoutSeconds ?? 1);
        return (
          slowest && !started && restartCount > 0 && secondsSince(state?.running?.startedAt) > slowest + overdueSeconds
        );
      }),
  }),
  symptom({
    bug: 'kubernetes#116032',
    shows: 'it is past its grace period, and a container with a postStart hook is still being created',
    kind: Pod,
    onlyWhereListed: true,
    suspect: (pod) =>
      secondsSince(pod.metadata.deletionTimestamp) > overdueSeconds &&
      containersOf(pod).some(
        ({ name, lifecycle }) =>
          lifecycle?.postStart &&
          statusesOf(pod).some(
            (status) => status.name === name && status.state?.waiting?.reason === 'ContainerCreating',
          ),
      ),
  }),
];
