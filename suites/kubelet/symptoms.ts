import { exposure, Pod, symptom } from 'kube-relapse';
import { containersOf, sidecarsOf, statusesOf } from '../pod-parts.ts';

type Container = ReturnType<typeof containersOf>[number];

/** A shorter sleep is the usual wait for a load balancer, and within the default grace period. */
const longSleepSeconds = 30;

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
];
