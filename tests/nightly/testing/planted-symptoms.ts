// Objects as each bug leaves them, statuses included. They are bound to a node that does not exist, so no kubelet mends them.
const namespace = 'planted';
const container = (name: string, more: object = {}) => ({ name, image: 'busybox', ...more });
const ended = (name: string, exitCode: number) => ({
  name,
  image: 'busybox',
  imageID: '',
  ready: false,
  restartCount: 0,
  state: { terminated: { exitCode, reason: exitCode ? 'Error' : 'Completed', finishedAt: '2020-01-01T00:00:00Z' } },
});

function pod(name: string, { metadata = {}, spec = {}, status, deleted = false }: any) {
  return {
    manifest: {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name, namespace, ...metadata },
      spec: {
        nodeName: 'ghost',
        restartPolicy: 'Never',
        terminationGracePeriodSeconds: 1,
        containers: [container('a')],
        ...spec,
      },
    },
    status,
    deleted,
  };
}

function job(name: string, { metadata = {}, spec = {}, status }: any) {
  const template = { spec: { restartPolicy: 'Never', containers: [container('a')] } };
  return {
    manifest: {
      apiVersion: 'batch/v1',
      kind: 'Job',
      metadata: { name, namespace, ...metadata },
      spec: { template, ...spec },
    },
    status,
  };
}

function conflictEvent(name: string, lastTimestamp: string) {
  const involvedObject = { kind: 'Pod', namespace, name };
  return {
    manifest: {
      apiVersion: 'v1',
      kind: 'Event',
      metadata: { name, namespace },
      involvedObject,
      reason: 'SELinuxLabelConflict',
      lastTimestamp,
    },
  };
}

const sidecar = (port: object) => ({
  initContainers: [container('side', { restartPolicy: 'Always', ports: [{ containerPort: 80, ...port }] })],
});
const succeeded = { phase: 'Succeeded', containerStatuses: [ended('a', 0)] };
const crashLooping = { ...ended('a', 0), restartCount: 5, state: { waiting: { reason: 'CrashLoopBackOff' } } };

/** Those whose names start with "innocent" are near misses. */
export const planted: { manifest: any; status?: object; deleted?: boolean }[] = [
  pod('finished', { status: succeeded }),
  conflictEvent('finished', '2021-01-01T00:00:00Z'),
  pod('innocent-conflicted-while-running', { status: succeeded }),
  conflictEvent('innocent-conflicted-while-running', '2019-01-01T00:00:00Z'),
  pod('old-region', { spec: { nodeSelector: { region: 'infra' } }, deleted: true }),
  pod('innocent-same-region', { spec: { nodeSelector: { region: 'primary' } }, deleted: true }),
  pod('ssp-operator', {
    metadata: { labels: { 'control-plane': 'ssp-operator' } },
    spec: { restartPolicy: 'Always' },
    status: { phase: 'Running', containerStatuses: [crashLooping] },
  }),
  job('gone-rerunner-1', { metadata: { labels: { 'compliance.openshift.io/suite': 'gone' } } }),
  pod('mixed', {
    spec: { containers: [container('a'), container('b')] },
    status: { phase: 'Failed', containerStatuses: [ended('a', 0), ended('b', 1)] },
  }),
  pod('innocent-failed-first', {
    spec: { containers: [container('a'), container('b')] },
    status: { phase: 'Failed', containerStatuses: [ended('a', 1), ended('b', 0)] },
  }),
  pod('uncounted', {
    metadata: { finalizers: ['batch.kubernetes.io/job-tracking'] },
    status: succeeded,
    deleted: true,
  }),
  job('resumed', { spec: { suspend: false }, status: { conditions: [{ type: 'Suspended', status: 'True' }] } }),
  job('empty', { spec: { suspend: true, completions: 0 } }),
  job('innocent-suspended', {
    spec: { suspend: true },
    status: { conditions: [{ type: 'Suspended', status: 'True' }] },
  }),
  pod('port-1', { spec: sidecar({ hostPort: 8080 }) }),
  pod('port-2', { spec: sidecar({ hostPort: 8080 }) }),
  pod('innocent-other-port', { spec: sidecar({ hostPort: 8081, name: 'web' }) }),
  {
    manifest: {
      apiVersion: 'v1',
      kind: 'Service',
      metadata: { name: 'portless', namespace },
      spec: { ports: [{ port: 80, targetPort: 'web' }] },
    },
  },
  {
    manifest: {
      apiVersion: 'discovery.k8s.io/v1',
      kind: 'EndpointSlice',
      metadata: { name: 'portless', namespace, labels: { 'kubernetes.io/service-name': 'portless' } },
      addressType: 'IPv4',
      endpoints: [{ addresses: ['10.244.9.9'], targetRef: { kind: 'Pod', name: 'innocent-other-port' } }],
    },
  },
  {
    manifest: {
      apiVersion: 'v1',
      kind: 'PersistentVolume',
      metadata: { name: 'hand-made' },
      spec: {
        capacity: { storage: '1Gi' },
        accessModes: ['ReadWriteOnce'],
        persistentVolumeReclaimPolicy: 'Delete',
        csi: { driver: 'example.com', volumeHandle: '1' },
      },
    },
    status: { phase: 'Failed' },
  },
];

export const plantedFindings = [
  'bugzilla#1274239 Pod old-region',
  'bugzilla#1862453 Job gone-rerunner-1',
  'bugzilla#2151248 Pod ssp-operator',
  'kubernetes#107713 Pod mixed',
  'kubernetes#120207 Pod uncounted',
  'kubernetes#121799 PersistentVolume hand-made',
  'kubernetes#128825 Service portless',
  'kubernetes#132037 Pod port-1',
  'kubernetes#132037 Pod port-2',
  'kubernetes#132144 Job empty',
  'kubernetes#134521 Job resumed',
  'kubernetes#135628 Pod finished',
  'kubernetes#139428 Pod uncounted',
];
