// Proofs for the bugs that have no check, and so no fixture.
import {
  CustomResourceDefinition,
  Deployment,
  Namespace,
  Node,
  PersistentVolume,
  ResourceClaim,
  ResourceClaimTemplate,
  ResourceSlice,
  Service,
  StatefulSet,
  ValidatingAdmissionPolicy,
} from 'kube-relapse';
import { pair, pod, proof, sample, type Proof } from './samples.ts';

const node = (operatingSystem: string) => sample(Node, { status: { nodeInfo: { operatingSystem } } });
const service = (spec: object) => sample(Service, { spec });
const volumeOf = (source: string) => sample(PersistentVolume, { spec: { [source]: {} } });
const podWith = (source: string) => pod({ volumes: [{ name: 'data', [source]: {} }] });
const sidecar = (fields: object) => pod({ initContainers: [{ name: 'side', restartPolicy: 'Always', ...fields }] });
const pinnedTo = (name: string) => ({
  spec: {
    affinity: {
      nodeAffinity: {
        requiredDuringSchedulingIgnoredDuringExecution: {
          nodeSelectorTerms: [{ matchFields: [{ key: 'metadata.name', operator: 'In', values: [name] }] }],
        },
      },
    },
  },
});
const policy = sample(ValidatingAdmissionPolicy, {
  spec: { matchConstraints: { resourceRules: [{ apiGroups: ['example.com'], resources: ['things'] }] } },
});
const things = (additionalProperties: unknown) =>
  sample(CustomResourceDefinition, {
    metadata: { name: 'things.example.com' },
    spec: { versions: [{ schema: { openAPIV3Schema: { properties: { spec: { additionalProperties } } } } }] },
  });
const probingAHost = pod({}, { livenessProbe: { httpGet: { host: '192.0.2.1' } } });
const enforcing = (version: string) =>
  sample(Namespace, {
    metadata: {
      name: 'shop',
      labels: {
        'pod-security.kubernetes.io/enforce': 'baseline',
        'pod-security.kubernetes.io/enforce-version': version,
      },
    },
  });

const shared = { name: 'shared', resourceClaimName: 'shared' };
const own = { name: 'own', resourceClaimTemplateName: 'own' };
const claim = (...requests: object[]) => sample(ResourceClaim, { spec: { devices: { requests } } });
const template = (...requests: object[]) =>
  sample(ResourceClaimTemplate, { spec: { spec: { devices: { requests } } } });
const slice = (device: object) => sample(ResourceSlice, { spec: { devices: [device] } });
const partition = { consumesCounters: [{ counterSet: 'memory' }] };
const pool = (driver: string, name: string) =>
  sample(ResourceSlice, { metadata: { name: driver }, spec: { driver, pool: { name }, devices: [partition] } });
const distinct = (...requests: object[]) =>
  sample(ResourceClaim, { spec: { devices: { requests, constraints: [{ distinctAttribute: 'example.com/card' }] } } });
const all = claim({ firstAvailable: [{ count: 1 }, { allocationMode: 'All' }] });
const rule = sample(
  { apiVersion: 'resource.k8s.io/v1alpha3', kind: 'DeviceTaintRule' },
  { spec: { taint: { effect: 'NoSchedule' } } },
);

export const exposures: Proof[] = [
  proof(
    '141155',
    pod({}, { startupProbe: { failureThreshold: 30 }, livenessProbe: {} }),
    pod({}, { startupProbe: {}, livenessProbe: {} }),
  ),
  proof('136910', sidecar({ startupProbe: {} }), sidecar({})),
  pair('137409', sample(StatefulSet), { spec: { podManagementPolicy: 'Parallel' } }),
  pair('124930', pod(), pinnedTo('absent'), pinnedTo('sample'), node('linux')),
  proof('135155', [policy, things(true)], [policy, things({ type: 'string' })]),
  proof('125271', [probingAHost, enforcing('latest')], [probingAHost, enforcing('v1.33')]),
  proof(
    '125271',
    [probingAHost, enforcing('v1.34')],
    [pod({}, { livenessProbe: { httpGet: {} } }), enforcing('v1.34')],
  ),
  proof('144312', podWith('vsphereVolume'), podWith('persistentVolumeClaim')),
  proof('122341', volumeOf('vsphereVolume'), volumeOf('csi')),
  proof('129630', volumeOf('portworxVolume'), volumeOf('csi')),
  proof('129935', volumeOf('azureFile'), volumeOf('csi')),
  proof('129935', podWith('azureFile'), podWith('csi')),
  pair('121909', service({ externalIPs: ['192.0.2.1'] }), { spec: { externalTrafficPolicy: 'Local' } }),

  proof('136269', pod({ resourceClaims: [own] }), pod()),
  proof('133926', pod({ resourceClaims: [own] }), pod()),
  proof('125527', pod({ resourceClaims: [own] }), pod()),
  proof('139017', pod({ resourceClaims: [shared, own] }), pod({ resourceClaims: [shared] })),
  proof('135919', pod({ resourceClaims: [shared, own] }), pod({ resourceClaims: [own, own] })),
  proof('140431', slice({ basic: partition }), slice({})),
  proof('139040', slice({ ...partition, allowMultipleAllocations: true }), [
    slice(partition),
    slice({ allowMultipleAllocations: true }),
  ]),
  proof(
    '140433',
    slice({ ...partition, allowMultipleAllocations: true }),
    slice({ ...partition, allowMultipleAllocations: true, capacity: { cores: { value: '4' } } }),
  ),
  proof('140434', [pool('gpu', 'node-1'), pool('nic', 'node-1')], [pool('gpu', 'node-1'), pool('nic', 'node-2')]),
  proof('137347', all, claim({ firstAvailable: [{ allocationMode: 'All' }, { count: 1 }] })),
  proof('140438', distinct({ count: 3 }), distinct({}, {}, {})),
  proof('135022', distinct({}, {}), claim({}, {})),
  proof('138885', [all, slice(partition)], [all, slice({})]),
  proof(
    '141307',
    claim({ exactly: { count: 2 ** 62 } }, { exactly: { count: 2 ** 62 } }),
    claim({ exactly: { count: 2 ** 62 } }),
  ),
  proof('131662', template({ count: 16 }, {}), template({ count: 16 })),
  pair('141648', rule, {}, { spec: { deviceSelector: {} } }),
  proof('139651', rule, slice({})),

  proof('131427', node('windows'), node('linux')),
  proof('126976', node('windows'), node('linux')),
  proof('138000', node('windows'), node('linux')),
  proof('141489', node('windows'), node('linux')),
  proof(
    '134031',
    [service({ internalTrafficPolicy: 'Local' }), node('windows')],
    [service({ internalTrafficPolicy: 'Local' }), node('linux')],
  ),
  pair(
    '136241',
    service({}),
    { spec: { ipFamilies: ['IPv4', 'IPv6'] } },
    { spec: { ipFamilies: ['IPv4'] } },
    node('windows'),
  ),
  pair('125040', pod({}, { securityContext: { runAsUser: 1000 } }), {
    spec: { nodeSelector: { 'kubernetes.io/os': 'windows' } },
  }),
];

const crashedAt = (finishedAt: string) => ({
  status: {
    phase: 'Running',
    containerStatuses: [{ name: 'main', state: { terminated: { exitCode: 1, finishedAt } } }],
  },
});
const refusedOver = (rule: string) => ({
  status: { conditions: [{ type: 'ReplicaFailure', message: `violates PodSecurity "baseline:latest": ${rule}` }] },
});

export const symptoms: Proof[] = [
  pair('136910', sidecar({ startupProbe: {} }), crashedAt('2020-01-01T00:00:00Z'), crashedAt(new Date().toISOString())),
  pair('125271', sample(Deployment), refusedOver('probe or lifecycle host'), refusedOver('hostPort')),
];
