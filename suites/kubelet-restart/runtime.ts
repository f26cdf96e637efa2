import { randomUUID } from 'node:crypto';
import { eventually, kubeletRestart, need, pick, Pod, programConfigMap, readFixture } from 'kube-relapse';
import type { Cluster, Need, RestartableKubelet } from 'kube-relapse';
import { container, running, runtimeIdOf } from '../kubelet/container-states.ts';

/** Kills what the filter $1 picks, and waits until the runtime has seen it go. */
const killScript = `
  export CONTAINERD_NAMESPACE=k8s.io
  ids=$(ctr containers list --quiet "$1")
  [ -n "$ids" ] || { echo "the runtime has no container with $1" >&2; exit 1; }
  for id in $ids; do ctr tasks kill --signal KILL "$id" || true; done
  while ctr tasks list --quiet | grep -qF "$ids"; do sleep 0.2; done
`;

/** Kills one container of a pod, or else its sandbox and all of them. */
export function kill(kubelet: RestartableKubelet, { metadata }: Pod, name?: string): Promise<string> {
  const ofPod = `labels."io.kubernetes.pod.uid"=="${metadata.uid}"`;
  const filter = name ? `${ofPod},labels."io.kubernetes.container.name"=="${name}"` : ofPod;
  return kubelet.run(['timeout', '20', 'sh', '-c', killScript, 'sh', filter]);
}

const fixture = (file: string): URL => new URL(`../../fixtures/kubelet-restart/${file}`, import.meta.url);

/** A pod that talks to its node's runtime as a kubelet does. Not every node has crictl, and ctr goes behind its back. */
class RuntimeClient {
  private id = '';

  constructor(private readonly kubelet: RestartableKubelet) {}

  async install(cluster: Cluster): Promise<void> {
    const place = await cluster.newPlace({ podSecurity: 'privileged' });
    await place.send(await programConfigMap(fixture('create-container.ts')));
    const manifests = await readFixture(fixture('runtime-client.yaml'));
    const spec = { nodeName: this.kubelet.node.metadata.name };
    const pod = await place.create(pick(manifests, Pod, 'runtime-client', { spec }));
    this.id = runtimeIdOf(await eventually(pod, container('main', running)), 'main');
  }

  /** Creates the second run of a pod's container, and does not start it. It works while the kubelet is stopped. */
  createUnstarted({ metadata, spec }: Pod, name: string): Promise<string> {
    const { image = '' } =
      [...(spec?.initContainers ?? []), ...(spec?.containers ?? [])].find((one) => one.name === name) ?? {};
    const exec = ['ctr', '--namespace', 'k8s.io', 'tasks', 'exec', '--exec-id', randomUUID(), this.id];
    return this.kubelet.run(['timeout', '60', ...exec, 'node', '/program/main.cjs', metadata.uid ?? '', name, image]);
  }
}

export const runtimeClient: Need<RuntimeClient> = need({
  name: "a client of a node's runtime",
  find: async (cluster) => new RuntimeClient(await cluster.find(kubeletRestart)),
  setUp: (client, cluster) => client.install(cluster),
});
