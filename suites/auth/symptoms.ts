import { exposure, Pod, symptom } from 'kube-relapse';

/** The names of those that take a variable from a Secret or a ConfigMap. */
function debuggersWithReferences({ spec }: Pod): string[] {
  return (spec?.ephemeralContainers ?? [])
    .filter(
      ({ env, envFrom }) =>
        envFrom?.length || env?.some(({ valueFrom }) => valueFrom?.secretKeyRef ?? valueFrom?.configMapKeyRef),
    )
    .map(({ name }) => name);
}

export default [
  exposure({
    bug: 'kubernetes#114984',
    shows: 'it has an ephemeral container that uses a Secret or a ConfigMap',
    kind: Pod,
    suspect: (pod) => debuggersWithReferences(pod).length > 0,
  }),
  symptom({
    bug: 'kubernetes#114984',
    shows: 'its ephemeral container waits for a Secret or a ConfigMap that the kubelet may not read',
    kind: Pod,
    onlyWhereListed: true,
    suspect: (pod) =>
      pod.status?.ephemeralContainerStatuses?.some(
        ({ name, state }) =>
          /failed to sync (secret|configmap) cache|no relationship found/.test(state?.waiting?.message ?? '') &&
          debuggersWithReferences(pod).includes(name),
      ),
  }),
];
