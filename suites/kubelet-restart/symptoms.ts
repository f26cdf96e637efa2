import { Deployment, exposure, StatefulSet } from 'kube-relapse';

export default [
  exposure<Deployment | StatefulSet, boolean, unknown>({
    bug: 'kubernetes#100277',
    shows: 'it has one replica, with a readiness probe',
    kind: [Deployment, StatefulSet],
    suspect: ({ spec }) =>
      (spec?.replicas ?? 1) === 1 && spec?.template.spec?.containers.some(({ readinessProbe }) => readinessProbe),
  }),
];
