// What a site does to its cluster. Each is undone when the test ends.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { execa } from 'execa';
import { onTestFinished, vi } from 'vitest';
import { Namespace, Pod, ResourceQuota } from '../../../harness/kube/kinds.ts';
import { runLabel } from '../../../harness/kube/labels.ts';
import type { Kind } from '../../../harness/kube/objects.ts';
import { Recording } from '../../../harness/observe/recording.ts';
import type { KeptCluster } from './kept-cluster.ts';
import { scratchFolder } from './relapse.ts';

const namespaceSelector = { matchExpressions: [{ key: runLabel, operator: 'Exists' }] };
const admission = 'admissionregistration.k8s.io/v1';
const rule = (operation: string, ...resources: string[]) => ({
  operations: [operation],
  apiGroups: [''],
  apiVersions: ['v1'],
  resources,
});

async function install({ kubectl }: KeptCluster, ...items: object[]) {
  const list = JSON.stringify({ apiVersion: 'v1', kind: 'List', items });
  await kubectl(['create', '--filename', '-'], list);
  onTestFinished(() => kubectl(['delete', '--filename', '-'], list).then(() => undefined));
}

/** Calls back with the objects of a kind whenever one changes. */
export async function follow(cluster: KeptCluster, kind: Kind<any>, listener: (objects: any[]) => unknown) {
  const recording = await Recording.start(cluster.client, { kind });
  onTestFinished(() => recording.stop());
  recording.onChange(() => listener(recording.current()));
}

/** Puts an object in each namespace of a run, as soon as it is made. */
export function inEveryNamespace(cluster: KeptCluster, kind: Kind, name: string, fields: object = {}) {
  const served = new Set();
  return follow(cluster, Namespace, (namespaces) => {
    for (const { metadata } of namespaces) {
      if (!metadata.labels?.[runLabel] || served.has(metadata.name)) continue;
      served.add(metadata.name);
      cluster.client
        .create({ ...kind, metadata: { name, namespace: metadata.name }, ...fields })
        .catch(() => undefined);
    }
  });
}

export function quotaInEveryNamespace(cluster: KeptCluster) {
  const hard = { pods: '50', 'requests.cpu': '2', 'limits.cpu': '20', 'limits.memory': '16Gi' };
  return inEveryNamespace(cluster, ResourceQuota, 'site', { spec: { hard } });
}

export function podPolicy(
  cluster: KeptCluster,
  operation: string,
  validations: { expression: string; message: string }[],
) {
  const metadata = { name: 'site-rules' };
  return install(
    cluster,
    {
      apiVersion: admission,
      kind: 'ValidatingAdmissionPolicy',
      metadata,
      spec: { matchConstraints: { resourceRules: [rule(operation, 'pods', 'pods/status')] }, validations },
    },
    {
      apiVersion: admission,
      kind: 'ValidatingAdmissionPolicyBinding',
      metadata,
      spec: { policyName: metadata.name, validationActions: ['Deny'], matchResources: { namespaceSelector } },
    },
  );
}

/** A webhook that heeds no opt-out. It listens on the address by which the nodes reach this machine. */
export async function injectSidecar(cluster: KeptCluster, style: 'native' | 'plain') {
  const node = await cluster.kubectl(['get', 'nodes', '--output=jsonpath={.items[0].status.addresses[0].address}']);
  const [{ prefsrc: host }] = JSON.parse((await execa('ip', ['-json', 'route', 'get', node])).stdout);
  const [key, cert] = ['key', 'cert'].map((name) => join(scratchFolder(), name));
  const subject = ['-subj', '/CN=mesh', '-addext', `subjectAltName=IP:${host}`];
  await execa('openssl', [
    'req',
    '-x509',
    '-newkey',
    'rsa:2048',
    '-nodes',
    '-days',
    '1',
    ...subject,
    '-keyout',
    key,
    '-out',
    cert,
  ]);
  const sidecar = {
    name: 'a-proxy',
    image: cluster.target.images.workload,
    imagePullPolicy: 'Never',
    command: ['sh', '-c', 'trap "exit 0" TERM; sleep 3600 & wait'],
    resources: { requests: { cpu: '5m', memory: '8Mi' }, limits: { cpu: '200m', memory: '64Mi' } },
    securityContext: {
      runAsNonRoot: true,
      runAsUser: 1337,
      allowPrivilegeEscalation: false,
      capabilities: { drop: ['ALL'] },
      seccompProfile: { type: 'RuntimeDefault' },
    },
    ...(style === 'native' && { restartPolicy: 'Always' }),
  };
  const list = style === 'native' ? 'initContainers' : 'containers';
  const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, async (incoming, reply) => {
    const { uid, object } = ((await json(incoming)) as any).request;
    const patch = btoa(
      JSON.stringify([{ op: 'add', path: `/spec/${list}`, value: [sidecar, ...(object.spec[list] ?? [])] }]),
    );
    const response = { uid, allowed: true, patchType: 'JSONPatch', patch };
    reply
      .setHeader('content-type', 'application/json')
      .end(JSON.stringify({ apiVersion: 'admission.k8s.io/v1', kind: 'AdmissionReview', response }));
  });
  await once(server.listen(0, host), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const clientConfig = {
    url: `https://${host}:${(server.address() as AddressInfo).port}/`,
    caBundle: readFileSync(cert, 'base64'),
  };
  await install(cluster, {
    apiVersion: admission,
    kind: 'MutatingWebhookConfiguration',
    metadata: { name: 'site-mesh' },
    webhooks: [
      {
        name: 'mesh.example.com',
        admissionReviewVersions: ['v1'],
        sideEffects: 'None',
        clientConfig,
        namespaceSelector,
        rules: [rule('CREATE', 'pods')],
      },
    ],
  });
}

export async function taintWorker({ kubectl, nodes }: KeptCluster, taint: string) {
  await kubectl(['taint', 'node', nodes[1], taint]);
  onTestFinished(() => kubectl(['taint', 'node', nodes[1], `${taint}-`]).then(() => undefined));
}

/** No kubelet stands behind it, but it is Ready, untainted and roomy, so the scheduler would choose it. */
export async function addWindowsNode(cluster: KeptCluster) {
  const { client, kubectl } = cluster;
  const [name, kind] = ['windows', { apiVersion: 'v1', kind: 'Node' }];
  await install(cluster, {
    ...kind,
    metadata: {
      name,
      labels: { 'kubernetes.io/os': name, 'kubernetes.io/arch': 'amd64', 'kubernetes.io/hostname': name },
    },
  });
  const capacity = { cpu: '64', memory: '256Gi', pods: '250' };
  const beat = () => {
    const conditions = [{ type: 'Ready', status: 'True', lastHeartbeatTime: new Date().toISOString() }];
    return client.patch(
      { kind, name, subresource: 'status' },
      { status: { capacity, allocatable: capacity, conditions } },
    );
  };
  await beat();
  const timer = setInterval(() => void beat().catch(() => undefined), 5000);
  onTestFinished(() => clearInterval(timer));
  await vi.waitUntil(async () => !(await kubectl(['get', 'node', name, '--output=jsonpath={.spec.taints}'])), {
    timeout: 30_000,
    interval: 500,
  });
}

export function evict({ client }: KeptCluster, { metadata: { name = '', namespace } }: Pod) {
  return client.post(
    { kind: Pod, name, namespace, subresource: 'eviction' },
    { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name, namespace } },
  );
}

export function remove({ client }: KeptCluster, { metadata: { name = '', namespace } }: Pod) {
  return client.delete({ kind: Pod, name, namespace });
}
