import { Cluster } from '../check/cluster.ts';
import { spareNodeKey } from '../provision/kind/config.ts';
import { connected, dataOf } from '../sandbox/run.ts';

/** The cluster as a check sees it whose pods all go to the spare node, if there is one. Its taint keeps the others off. */
export function onSpareNode({ run, client }: Cluster): Cluster | undefined {
  if (!run.identity.nodes.some(({ obstacle }) => obstacle === `tainted ${spareNodeKey}`)) return undefined;
  const { pods, namespaces } = run.platformSettings;
  const nodeSelector = { ...pods.nodeSelector, [spareNodeKey]: 'true' };
  const tolerations = [...pods.tolerations, { key: spareNodeKey, operator: 'Exists' as const }];
  const platformSettings = { namespaces, pods: { ...pods, nodeSelector, tolerations } };
  return new Cluster(connected({ ...dataOf(run), platformSettings }, run.say, client));
}
