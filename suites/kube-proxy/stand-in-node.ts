import { isIPv6 } from 'node:net';
import {
  ClusterRole,
  ClusterRoleBinding,
  condition,
  EndpointSlice,
  eventually,
  Pod,
  Service,
  ServiceAccount,
  state,
  type Scene,
} from 'kube-relapse';
import { secondProxy } from './needs.ts';

/** What a check that uses it says of itself. */
export const onStandInNode = {
  fixtures: ['kube-proxy/stand-in-node.yaml'],
  needs: [secondProxy],
  podSecurity: 'privileged' as const,
};

export const [served, timedOut] = ['served', 'timed out'];
export const isServed = state(served, (text: string) => text === served);

export interface StandInNode {
  /** Gives a Service the pod's web server as an endpoint that is on no node, and so not local. */
  addEndpoint(service: string): Promise<void>;
  /** A load balancer for the web server. Its address is the pod's own, so no packet for it leaves the pod. */
  balance(port: number, externalTrafficPolicy?: 'Cluster' | 'Local'): Promise<void>;
  /** What a process of the node gets from the load balancer at this port. */
  call(port: number): Promise<string>;
  /** Waits for a later Service to work, by when kube-proxy has dealt with all that came before. */
  catchUp: () => Promise<void>;
  /** Waits for that later Service to answer a new call. */
  callLater: () => Promise<void>;
  log(): Promise<string>;
}

export async function standInNode(scene: Scene, flags: string[] = []): Promise<StandInNode> {
  const { given, create, read, shortcut } = scene;
  shortcut("A pod's network stands in for a node's, with a second kube-proxy from the cluster's own image.");
  await admitStandIn(scene);
  const pod = await create(Pod, 'stand-in', { spec: { containers: containersWith(scene, flags) } });
  const { status } = await given('a stand-in for a node runs', () => eventually(pod, condition('Ready')));
  const ip = status?.podIP ?? '';

  const node: StandInNode = {
    async addEndpoint(name) {
      await create(EndpointSlice, 'web', {
        metadata: { name, labels: { 'kubernetes.io/service-name': name } },
        addressType: isIPv6(ip) ? 'IPv6' : 'IPv4',
        endpoints: [{ addresses: [ip], conditions: { ready: true, serving: true } }],
      });
    },
    async balance(port, externalTrafficPolicy = 'Cluster') {
      const service = await create(Service, 'balanced', {
        metadata: { name: `port-${port}` },
        spec: { externalTrafficPolicy, ports: [{ port }] },
      });
      await service.patch({ status: { loadBalancer: { ingress: [{ ip }] } } }, { subresource: 'status' });
      await node.addEndpoint(service.name);
    },
    async call(port) {
      const url = `http://${isIPv6(ip) ? `[${ip}]` : ip}:${port}/`;
      const script = `timeout 4 wget -q -Y off -O - ${url} 2>&1; [ $? -lt 124 ] || echo ${timedOut}`;
      return (await pod.exec(['sh', '-c', script], 'web')).trim();
    },
    async catchUp() {
      await node.balance(81);
      await node.callLater();
    },
    async callLater() {
      const answer = read('the answer of a later Service', () => node.call(81));
      await eventually(answer, isServed);
    },
    log: () => pod.logs('kube-proxy'),
  };
  return node;
}

async function admitStandIn({ send, manifest, uniqueName, namespace }: Scene): Promise<void> {
  const name = uniqueName('relapse-stand-in');
  const subjects = [{ kind: 'ServiceAccount', name: 'stand-in', namespace }];
  await send(manifest(ServiceAccount, 'stand-in'));
  await send(manifest(ClusterRole, 'stand-in', { metadata: { name } }));
  await send(manifest(ClusterRoleBinding, 'stand-in', { metadata: { name }, roleRef: { name }, subjects }));
}

function containersWith({ manifest, use }: Scene, flags: string[]): NonNullable<Pod['spec']>['containers'] {
  const { image, apiServer } = use(secondProxy);
  // Through the API server's Service, its first rules would divert its own connection half-way.
  const direct = [
    { name: 'KUBERNETES_SERVICE_HOST', value: apiServer.host },
    { name: 'KUBERNETES_SERVICE_PORT', value: String(apiServer.port) },
  ];
  return (manifest(Pod, 'stand-in').spec?.containers ?? []).map((one) =>
    one.name === 'kube-proxy' ? { ...one, image, args: flags, env: [...(one.env ?? []), ...direct] } : one,
  );
}
