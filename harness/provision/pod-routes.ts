import { Connection } from '../kube/connection.ts';
import { KubeReader } from '../kube/reader.ts';
import { listNodes } from './identity.ts';
import type { Start } from './own-clusters.ts';

/** The node image that is built from packages has only a bridge on each node, and no program that links them. */
export async function routePods({ engine, cluster, invocation: { signal } }: Start): Promise<void> {
  const reader = new KubeReader(new Connection(cluster.target.access));
  const nodes = await listNodes(reader).finally(() => reader.close());
  const routes = nodes.flatMap((from) =>
    nodes
      .filter((to) => to !== from)
      .map(({ spec, status }) => {
        const address = status?.addresses?.find(({ type }) => type === 'InternalIP')?.address ?? '';
        return ['exec', from.metadata.name ?? '', 'ip', 'route', 'replace', spec?.podCIDR ?? '', 'via', address];
      }),
  );
  await Promise.all(routes.map((args) => engine.run(args, { signal })));
}
