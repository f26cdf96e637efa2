import { writeFile } from 'node:fs/promises';
import { EnvironmentError } from '../../base/errors.ts';
import { packagePath } from '../../base/locations.ts';
import { runProgram } from '../../base/programs.ts';
import { KubeClient } from '../../kube/client.ts';
import { DaemonSet, Deployment, kind } from '../../kube/kinds.ts';
import type { KubeObject } from '../../kube/objects.ts';
import { withEngineApi } from '../engine/engine-api.ts';
import { workerKubeletFields, type KindSettings } from '../kind/settings.ts';
import { loadImage } from '../load-images.ts';
import { isOnALocalLink } from '../machine.ts';
import { clusterPath, nodeLabel, type Start } from '../own-clusters.ts';
import { routePods } from '../pod-routes.ts';
import { untilNothingIsMissing, untilReady } from '../readiness.ts';
import * as files from './files.ts';

type Nodes = Record<'controlPlane' | 'worker', files.NodeAddress>;

const CertificateSigningRequest = kind<KubeObject & { spec: { signerName: string } }>(
  'certificates.k8s.io/v1',
  'CertificateSigningRequest',
);

/** The engine's would pass on the names of the registries that MicroShift's add-ons ask for. */
const noNameServer = ': >/etc/resolv.conf';

/** MicroShift on one node, and a kubelet that joins it on another. */
export async function startMicroShift(start: Start, settings: KindSettings[]): Promise<void> {
  const { invocation, engine, cluster, pods } = start;
  const nodes = await startContainers(start);
  const loading = Promise.all(pods.map((image) => loadImage(invocation, engine, cluster, image)));
  const [, kubeconfig] = await Promise.all([loading, startControlPlane(start, nodes)]);
  await joinWorker(start, nodes, kubeconfig, workerKubeletFields({ settings, version: cluster.version }));
  const client = new KubeClient(cluster.target.access);
  try {
    await removeAddOns(client);
    await approveWorker(start, client);
    await untilReady(cluster.target.access, 2, invocation.signal);
    await routePods(start);
  } finally {
    client.close();
  }
}

/** On an internal network: MicroShift's mDNS responder has no setting, and its add-ons try to pull images. */
async function startContainers({ invocation: { signal }, engine, cluster, node }: Start): Promise<Nodes> {
  const { name: network } = cluster;
  await engine.run(['network', 'create', '--internal', network]);
  const names = [`${network}-control-plane`, `${network}-worker`] as const;
  const order = JSON.stringify({ image: node.reference, network, labels: { [nodeLabel(cluster)]: network }, names });
  const script = packagePath('harness', 'provision', 'microshift', 'nodes.js');
  await withEngineApi(engine, (env) => runProgram(process.execPath, [script, order], { env, signal }));
  const addressOf = async (name: string): Promise<files.NodeAddress> => ({
    name,
    ip: await engine.run(['inspect', '--format', '{{range .NetworkSettings.Networks}}{{.IPAddress}}{{end}}', name]),
  });
  const nodes = { controlPlane: await addressOf(names[0]), worker: await addressOf(names[1]) };
  if (isOnALocalLink(nodes.controlPlane.ip)) return nodes;
  throw new EnvironmentError(
    `This machine has no link to the nodes' network, so ${nodes.controlPlane.ip} would be somebody else's address. ` +
      'MicroShift needs a rootful Docker or Podman on this machine itself.',
  );
}

/** Resolves to the administrator's kubeconfig, which names the node. */
async function startControlPlane(start: Start, { controlPlane, worker }: Nodes): Promise<string> {
  await put(start, controlPlane, files.controlPlaneFiles(controlPlane));
  const kubeconfig = await shell(start, controlPlane, [
    `echo ${worker.ip} ${worker.name} >>/etc/hosts`,
    noNameServer,
    'systemctl start microshift',
    `cp ${files.dataFolder}/resources/kubeadmin/kubeconfig ${files.adminKubeconfig}`,
    'systemctl start kube-proxy',
    `cat ${files.dataFolder}/resources/kubeadmin/${controlPlane.name}/kubeconfig`,
  ]);
  // This machine cannot resolve the name, and the server chooses its certificate by it.
  const fromOutside = kubeconfig.replace(
    /( +)server: .*/,
    `$1server: https://${controlPlane.ip}:6443\n$1tls-server-name: ${controlPlane.name}`,
  );
  await writeFile(start.cluster.target.access.kubeconfig, `${fromOutside}\n`, { mode: 0o600 });
  return kubeconfig;
}

async function joinWorker(
  start: Start,
  { controlPlane, worker }: Nodes,
  kubeconfig: string,
  kubeletFields: object,
): Promise<void> {
  await put(start, worker, {
    ...files.workerFiles(worker, kubeletFields),
    [files.adminKubeconfig]: kubeconfig,
    [files.kubeletAuthorities]: await shell(start, controlPlane, [
      `cat ${files.dataFolder}/certs/ca-bundle/kubelet-ca.crt`,
    ]),
  });
  await shell(start, worker, [
    `echo ${controlPlane.ip} ${controlPlane.name} >>/etc/hosts`,
    noNameServer,
    `ip route add ${files.apiAddress} via ${controlPlane.ip}`,
    `cp ${files.adminKubeconfig} /etc/kubernetes/bootstrap-kubelet.conf`,
    'systemctl start kubelet kube-proxy',
  ]);
}

/** Their images cannot be had, and their pods would keep the kubelets and the scheduler busy for good. */
export async function removeAddOns(client: KubeClient): Promise<void> {
  await client.deleteAll({ kind: DaemonSet, namespace: 'openshift-dns' });
  await client.deleteAll({ kind: Deployment, namespace: 'openshift-service-ca' });
}

/** Nothing approves the certificate with which a kubelet serves logs and commands. */
function approveWorker({ invocation }: Start, client: KubeClient): Promise<void> {
  return untilNothingIsMissing(invocation.signal, async () => {
    const requests = await client.list({ kind: CertificateSigningRequest });
    const name = requests.find(({ spec }) => spec.signerName === 'kubernetes.io/kubelet-serving')?.metadata.name;
    if (!name) return "the worker's kubelet has not asked for a serving certificate";
    const status = { conditions: [{ type: 'Approved', status: 'True' }] };
    await client.patch({ kind: CertificateSigningRequest, name, subresource: 'approval' }, { status });
    return undefined;
  });
}

function shell(
  { engine, invocation: { signal } }: Start,
  { name }: files.NodeAddress,
  lines: string[],
): Promise<string> {
  return engine.run(['exec', name, 'sh', '-ec', lines.join('\n')], { signal });
}

/** Through a pipe, since a command line can be read by every user of the machine. */
async function put({ engine, cluster }: Start, { name }: files.NodeAddress, contents: files.Files): Promise<void> {
  const inputFile = clusterPath(cluster.name, `for-${name}`);
  for (const [path, text] of Object.entries(contents)) {
    await writeFile(inputFile, text);
    await engine.run(['exec', '--interactive', name, 'install', '-D', '--mode=600', '/dev/stdin', path], { inputFile });
  }
}
