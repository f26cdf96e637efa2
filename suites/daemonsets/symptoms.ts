import { DaemonSet, exposure, lookup, Pod } from 'kube-relapse';

export default [
  exposure({
    bug: 'kubernetes#123232',
    shows: 'it is part of the way through a rollout, with pods unavailable',
    kind: DaemonSet,
    suspect: ({ spec, status }) =>
      spec?.updateStrategy?.type !== 'OnDelete' &&
      Boolean(status?.numberUnavailable) &&
      (status?.updatedNumberScheduled ?? 0) < (status?.currentNumberScheduled ?? 0),
  }),
  exposure({
    bug: 'kubernetes#134654',
    shows: 'a pod in another namespace has it for its owner',
    kind: DaemonSet,
    suspect: ({ metadata }) => metadata.uid,
    beside: {
      pods: lookup(Pod, ({ metadata }) => metadata.ownerReferences?.find(({ kind }) => kind === 'DaemonSet')?.uid),
    },
    narrow: (sets, { pods }) =>
      sets.filter((set) => pods.some((pod) => pod.clue === set.clue && pod.object.namespace !== set.object.namespace)),
  }),
];
