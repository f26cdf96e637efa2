// Proofs for the bugs that have a check. Each starts from that check's fixture, changed as the check changes it.
import { CSINode, Endpoints, Node, VolumeAttachment } from 'kube-relapse';
import { changed, fixture, pair, pod, proof, sample, type Proof } from './samples.ts';

const longAgo = '2020-01-01T00:00:00Z';
const withContainer = (object, fields: object, list = 'containers') =>
  changed(object, { spec: { [list]: [{ ...object.spec[list][0], ...fields }] } });
const waiting = (name: string, reason: string, message?: string) => [{ name, state: { waiting: { reason, message } } }];
const node = (name: string, hostname = name) =>
  sample(Node, { metadata: { name, labels: { 'kubernetes.io/hostname': hostname } } });
const tiedTo = (...values: string[]) => ({
  spec: {
    nodeAffinity: {
      required: {
        nodeSelectorTerms: [{ matchExpressions: [{ key: 'kubernetes.io/hostname', operator: 'In', values }] }],
      },
    },
  },
});
const claims = (...names: string[]) => ({
  spec: { volumes: names.map((claimName, index) => ({ name: `v${index}`, persistentVolumeClaim: { claimName } })) },
});

const policy = await fixture('admission/parameter-policy.yaml', 'ValidatingAdmissionPolicy names-its-parameter');
const dns = await fixture('api/udp-service.yaml', 'Service dns');
const ingress = await fixture('apply/ingress-port-taken-over.yaml', 'Ingress web');
const app = await fixture('auth/ephemeral-container-gets-new-secret.yaml', 'Pod app');
const claim = await fixture('csi/claim-user.yaml', 'PersistentVolumeClaim data');
const user = await fixture('csi/claim-user.yaml', 'Pod user');
const crdIn = (check: string) =>
  fixture(`custom-resources/${check}.yaml`, 'CustomResourceDefinition things.checks.kube-relapse.io');
const schemaless = await crdIn('status-updatable-without-schema');
const untyped = await crdIn('rule-under-untyped-root-is-harmless');
const typed = await crdIn('old-status-value-tolerated');
const drivers = await Promise.all(
  ['plain', 'republishing'].map((name) => fixture('csi/node-plugin.yaml', `CSIDriver ${name}`)),
);
const agent = await fixture('daemonsets/agent.yaml', 'DaemonSet agent');
const foreign = await fixture('daemonsets/foreign-pod-not-counted.yaml', 'Pod foreign');
const web = await fixture('deployments/web.yaml', 'Deployment web');
const things = await fixture('apply/two-versions.yaml', 'CustomResourceDefinition things.checks.kube-relapse.io');
const four = await fixture('jobs/deleted-pods-counted-during-back-off.yaml', 'Job four');
const empty = await fixture('jobs/suspended-empty-job-completes.yaml', 'Job empty');
const dollar = await fixture('kubelet/dollar-before-accent-starts.yaml', 'Pod variables');
const binary = await fixture('kubelet/binary-secret-variable-starts.yaml', 'Pod variables');
const sidecars = await fixture('kubelet/sidecar-stops-when-next-never-started.yaml', 'Pod sidecars');
const shaky = await fixture('kubelet/recovered-sidecar-lets-pod-start.yaml', 'Pod shaky-start');
const slowStarter = await fixture('kubelet/post-start.yaml', 'Pod slow-starter');
const probed = await fixture('kubelet-restart/probed.yaml', 'Pod readiness');
const twoPorts = await fixture('network/sidecar-port-name-resolves.yaml', 'Pod two-ports');
const external = await fixture('network/mirrored-slice-restored-after-restart.yaml', 'Service external');
const sleepy = await fixture('pods/post-start-sleep-pod-updatable.yaml', 'Pod sleepy');
const volume = await fixture('scheduling/bound-volume.yaml', 'PersistentVolume data');
const db = await fixture('statefulsets/db.yaml', 'StatefulSet db');
const quota = await fixture('statefulsets/quota.yaml', 'ResourceQuota two-pods');
const handMade = await fixture('storage/hand-made-csi-volume-stays-released.yaml', 'PersistentVolume hand-made');

const debugged = {
  spec: { ephemeralContainers: [{ name: 'debug', envFrom: [{ secretRef: { name: 'debugging' } }] }] },
};
const ownedIn = (namespace: string) => [
  changed(agent, { metadata: { namespace: 'shop', uid: '1' } }),
  changed(foreign, {
    metadata: { namespace, ownerReferences: [{ kind: 'DaemonSet', name: 'agent', uid: '1', controller: true }] },
  }),
];
const rollout = (updatedNumberScheduled: number) => ({
  status: { currentNumberScheduled: 2, numberUnavailable: 1, updatedNumberScheduled },
});
const attachment = sample(VolumeAttachment, { spec: { attacher: 'disk', nodeName: 'sample' } });
const limit = (count: number) => ({ spec: { drivers: [{ name: 'disk', allocatable: { count } }] } });
const typedAtRoot = (version) => changed(version, { schema: { openAPIV3Schema: { type: 'object' } } });
const selected = { spec: { selector: { app: 'web' } } };

const scc = await fixture('openshift/scc.yaml', 'SecurityContextConstraints own');

export const exposures: Proof[] = [
  ['OCPBUGS-57191', changed(scc, { volumes: ['noSuchType'] }), scc],
  ['OCPBUGS-90053', changed(scc, { volumes: ['serviceAccountToken'] }), changed(scc, { volumes: ['projected'] })],
  pair(
    '130887',
    policy,
    { spec: { paramKind: { apiVersion: 'v1' } } },
    { spec: { paramKind: { apiVersion: 'example.com/v1' } } },
  ),
  pair(
    '105610',
    dns,
    { spec: { ports: [...dns.spec.ports, { port: 53 }] } },
    { spec: { ports: [...dns.spec.ports, { port: 54 }] } },
  ),
  pair(
    '125869',
    ingress,
    { spec: { defaultBackend: { service: { port: { number: 8443 } } } } },
    { spec: { defaultBackend: { service: { port: { name: 'https' } } } } },
  ),
  pair('114984', app, debugged, { spec: { ephemeralContainers: [{ name: 'debug' }] } }),
  proof('133721', schemaless, typed),
  proof('126167', untyped, changed(untyped, { spec: { versions: [typedAtRoot(untyped.spec.versions[0])] } })),
  pair('130335', changed(claim, { metadata: { finalizers: ['kubernetes.io/pvc-protection'] } }), {
    metadata: { deletionTimestamp: longAgo },
  }),
  pair(
    '121271',
    volume,
    { spec: { csi: { driver: 'republishing' } } },
    { spec: { csi: { driver: 'plain' } } },
    ...drivers,
  ),
  pair(
    '121271',
    user,
    { spec: { volumes: [{ csi: { driver: 'republishing' } }] } },
    { spec: { volumes: [{ csi: { driver: 'plain' } }] } },
    ...drivers,
  ),
  pair('127004', user, claims('data', 'data'), claims('data', 'control')),
  pair('123232', agent, rollout(1), rollout(2)),
  proof('134654', ownedIn('bank'), ownedIn('shop')),
  pair('116447', web, { metadata: { name: 'x'.repeat(243) } }, { metadata: { name: 'x'.repeat(242) } }),
  pair('101078', things, { spec: { conversion: { strategy: 'Webhook' } } }),
  pair('139428', four, {}, { spec: { parallelism: 1 } }),
  pair('132144', empty, {}, { spec: { suspend: false } }),
  pair(
    '132144',
    sample({ apiVersion: 'batch/v1', kind: 'CronJob' }),
    { spec: { jobTemplate: { spec: empty.spec } } },
    { spec: { jobTemplate: { spec: four.spec } } },
  ),
  proof('136323', dollar, withContainer(dollar, {})),
  proof('136323', pod({}, { args: ['$$$€'] }), pod({}, { args: ['$$€', '$(É)é', '€$'] })),
  proof('125880', sidecars, withContainer(sidecars, {}, 'initContainers')),
  proof('132826', shaky, withContainer(shaky, { startupProbe: undefined })),
  pair('132826', shaky, {}, { spec: { restartPolicy: 'OnFailure' } }),
  proof('116032', slowStarter, sleepy),
  proof(
    '134338',
    await fixture('kubelet/pre-stop.yaml', 'Pod sleep-action'),
    await fixture('kubelet/pre-stop.yaml', 'Pod sleep-command'),
  ),
  pair('100277', changed(web, { spec: { template: { spec: probed.spec } } }), {}, { spec: { replicas: 2 } }),
  proof(
    '128825',
    [twoPorts, await fixture('network/sidecar-port-name-resolves.yaml', 'Service side')],
    [twoPorts, await fixture('network/sidecar-port-name-resolves.yaml', 'Service main')],
  ),
  pair('127370', changed(external, selected), { metadata: { labels: { 'service.kubernetes.io/headless': '' } } }),
  pair('127370', sample(Endpoints), {
    metadata: { annotations: { 'endpoints.kubernetes.io/over-capacity': 'truncated' } },
  }),
  pair('112143', external, {}, selected),
  proof('129907', sleepy, slowStarter),
  pair('125336', volume, tiedTo('host'), tiedTo('b'), node('a', 'host'), node('b')),
  pair('123465', volume, tiedTo('a', 'absent'), tiedTo('a', 'b'), node('a'), node('b')),
  pair('126502', sample(CSINode), limit(1), limit(2), attachment),
  pair('129018', db, { spec: { revisionHistoryLimit: -1 } }, { spec: { revisionHistoryLimit: 0 } }),
  pair('134773', db, {}, { spec: { updateStrategy: { type: 'OnDelete' } } }),
  pair('119234', db, { spec: { minReadySeconds: 3600 } }),
  proof('140858', [db, quota], db),
  pair(
    '121799',
    handMade,
    {},
    { metadata: { annotations: { 'pv.kubernetes.io/provisioned-by': 'absent.example.com' } } },
  ),
];

const notUtf8 = {
  status: { containerStatuses: waiting('odd', 'CreateContainerError', 'string field contains invalid UTF-8') },
};
const timedOut = { status: { containerStatuses: waiting('odd', 'CreateContainerError', 'deadline exceeded') } };
const unread = (message: string) => ({
  status: { ephemeralContainerStatuses: waiting('debug', 'CreateContainerConfigError', message) },
});
const creating = (reason: string) => ({
  status: { phase: 'Pending', startTime: longAgo, containerStatuses: waiting('main', reason) },
});
const refused = (message: string) => ({ status: { conditions: [{ reason: 'ReplicaSetCreateError', message }] } });
const halfWay = { status: { replicas: 3, updatedReplicas: 1, conditions: [{ lastUpdateTime: longAgo }] } };
const unscheduled = (message: string) => ({ status: { conditions: [{ type: 'PodScheduled', message }] } });

const recovered = (startedAt: string) => ({
  status: {
    phase: 'Pending',
    initContainerStatuses: [{ name: 'sidecar', started: false, restartCount: 2, state: { running: { startedAt } } }],
  },
});

export const symptoms: Proof[] = [
  pair('132826', shaky, recovered(longAgo), recovered(new Date().toISOString())),
  pair('116032', changed(slowStarter, creating('ContainerCreating')), { metadata: { deletionTimestamp: longAgo } }),
  pair('136323', dollar, notUtf8, timedOut),
  proof('136323', changed(dollar, notUtf8), changed(binary, notUtf8)),
  proof('139132', changed(binary, notUtf8), changed(dollar, notUtf8)),
  pair('114984', changed(app, debugged), unread('failed to sync secret cache'), unread('secret "debugging" not found')),
  pair('127004', changed(user, claims('data', 'data')), creating('ContainerCreating'), creating('ImagePullBackOff')),
  pair(
    '116447',
    web,
    refused('metadata.name: Invalid value: must be no more than 253 characters'),
    refused('exceeded quota'),
  ),
  pair('125568', changed(web, halfWay), { spec: { strategy: { type: 'Recreate' } } }),
  pair(
    '129907',
    changed(sleepy, { metadata: { creationTimestamp: longAgo }, spec: { nodeName: 'a' } }),
    {},
    { status: { startTime: longAgo } },
  ),
  pair('123465', user, unscheduled('nodeinfo not found for node name "absent"'), unscheduled('Insufficient cpu')),
];
