import { Deployment, exposure, Pod, secondsSince, StatefulSet, symptom } from 'kube-relapse';
import { sidecarsOf } from '../pod-parts.ts';

/** Twice the longest delay before a restart. */
const overdueSeconds = 600;

const hasProbedSidecar = (pod: Pod): boolean =>
  pod.spec?.restartPolicy !== 'Never' && sidecarsOf(pod).some(({ startupProbe }) => startupProbe);

export default [
  exposure<Deployment | StatefulSet, boolean, unknown>({
    bug: 'kubernetes#100277',
    shows: 'it has one replica, with a readiness probe',
    kind: [Deployment, StatefulSet],
    suspect: ({ spec }) =>
      (spec?.replicas ?? 1) === 1 && spec?.template?.spec?.containers?.some(({ readinessProbe }) => readinessProbe),
  }),
  exposure({
    bug: 'kubernetes#136910',
    shows: 'it has a sidecar with a startup probe',
    kind: Pod,
    suspect: hasProbedSidecar,
  }),
  symptom({
    bug: 'kubernetes#136910',
    shows: 'it has a sidecar with a startup probe, and a container that ended long ago and was not restarted',
    kind: Pod,
    onlyWhereListed: true,
    suspect: (pod) =>
      pod.status?.phase === 'Running' &&
      !pod.metadata.deletionTimestamp &&
      hasProbedSidecar(pod) &&
      pod.status.containerStatuses?.some(
        ({ state }) =>
          secondsSince(state?.terminated?.finishedAt) > overdueSeconds &&
          (pod.spec?.restartPolicy !== 'OnFailure' || state?.terminated?.exitCode !== 0),
      ),
  }),
];
