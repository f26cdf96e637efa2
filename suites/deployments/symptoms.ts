import { Deployment, exposure, secondsSince, symptom } from 'kube-relapse';

/** A ReplicaSet's name adds a dash and a hash of ten characters, and may have 253. */
const longestName = 242;

/** The controller scales the old pods down as soon as it sees Recreate. */
const overdueSeconds = 60;

export default [
  exposure({
    bug: 'kubernetes#116447',
    shows: `its name is longer than ${longestName} characters`,
    kind: Deployment,
    suspect: ({ metadata }) => (metadata.name?.length ?? 0) > longestName,
  }),
  symptom({
    bug: 'kubernetes#116447',
    shows: "its ReplicaSet's name is refused as too long",
    kind: Deployment,
    suspect: ({ status }) =>
      status?.conditions?.some(
        ({ reason, message }) =>
          reason === 'ReplicaSetCreateError' && /metadata\.name.*no more than 253/s.test(message ?? ''),
      ),
  }),
  symptom({
    bug: 'kubernetes#125568',
    shows: 'its strategy is Recreate, and it keeps old and new pods side by side',
    kind: Deployment,
    onlyWhereListed: true,
    suspect: ({ metadata, spec, status: { replicas = 0, updatedReplicas = 0, observedGeneration, conditions } = {} }) =>
      spec?.strategy?.type === 'Recreate' &&
      !spec.paused &&
      observedGeneration === metadata.generation &&
      updatedReplicas > 0 &&
      replicas > updatedReplicas &&
      conditions?.every(({ lastUpdateTime }) => secondsSince(lastUpdateTime) > overdueSeconds),
  }),
];
