import { exposure, lookup, ResourceQuota, StatefulSet } from 'kube-relapse';

const limitsPods = /^(count\/)?(pods|persistentvolumeclaims)$|^(cpu|memory)$|^(requests|limits)\./;

export default [
  exposure({
    bug: 'kubernetes#129018',
    shows: 'its revisionHistoryLimit is negative',
    kind: StatefulSet,
    suspect: ({ spec }) => (spec?.revisionHistoryLimit ?? 0) < 0,
  }),
  exposure({
    bug: 'kubernetes#134773',
    shows: 'its update strategy is RollingUpdate',
    kind: StatefulSet,
    onlyOnUpgrade: true,
    suspect: ({ spec }) => spec?.updateStrategy?.type !== 'OnDelete' && spec?.replicas !== 0,
  }),
  exposure({
    bug: 'kubernetes#119234',
    shows: 'it has minReadySeconds',
    kind: StatefulSet,
    suspect: ({ spec }) => Boolean(spec?.minReadySeconds),
  }),
  exposure({
    bug: 'kubernetes#140858',
    shows: 'it is Parallel, in a namespace with a quota that limits pods',
    kind: StatefulSet,
    suspect: ({ spec }) => spec?.podManagementPolicy === 'Parallel',
    beside: {
      quotas: lookup(ResourceQuota, ({ spec }) => Object.keys(spec?.hard ?? {}).some((name) => limitsPods.test(name))),
    },
    narrow: (sets, { quotas }) =>
      sets.filter((set) => quotas.some(({ object }) => object.namespace === set.object.namespace)),
  }),
  exposure({
    bug: 'kubernetes#137409',
    shows: 'it is Parallel, with rolling updates',
    kind: StatefulSet,
    suspect: ({ spec }) => spec?.podManagementPolicy === 'Parallel' && spec.updateStrategy?.type !== 'OnDelete',
  }),
];
