import type { Node } from '../../kube/kinds.ts';
import { condition, matches } from '../../observe/states.ts';
import { isLinux, osLabel } from '../../provision/identity.ts';
import { withoutNulls, type PlatformSettings } from './settings.ts';

const archLabel = 'kubernetes.io/arch';

type Pods = PlatformSettings['pods'];
type Taint = NonNullable<NonNullable<Node['spec']>['taints']>[number];

/**
 * The config's selector, narrowed to Linux where there are other nodes, and to the commonest architecture where there
 * are several, since a mirror often holds only one. Where the nodes cannot be seen, there may be any.
 */
export function nodeSelectorFor(nodes: Node[] | undefined, pods: Pods): Record<string, string> {
  const chosen = withoutNulls(pods.nodeSelector);
  const usable = (nodes ?? []).filter((node) => obstacleOn(node, chosen, pods) === undefined);
  const architectures = usable.flatMap(({ metadata }) => metadata.labels?.[archLabel] ?? []);
  const share = (name: string): number => architectures.filter((one) => one === name).length;
  const [commonest = null, another] = [...new Set(architectures)].toSorted((one, other) => share(other) - share(one));
  return withoutNulls(
    { [osLabel]: nodes?.every(isLinux) ? null : 'linux', [archLabel]: another ? commonest : null },
    pods.nodeSelector,
  );
}

/** Why the run's pods cannot go to this node, if they cannot. */
export function obstacleOn(node: Node, selector: Record<string, string>, { tolerations }: Pods): string | undefined {
  if (!isLinux(node)) return 'not Linux';
  const unmatched = Object.entries(selector).find(([key, value]) => node.metadata.labels?.[key] !== value);
  if (unmatched) return `not labelled ${unmatched.join('=')}`;
  if (!matches(node, condition('Ready'))) return 'not ready';
  if (node.spec?.unschedulable) return 'cordoned';
  const taint = node.spec?.taints?.find(
    (one) => one.effect !== 'PreferNoSchedule' && !tolerations.some((toleration) => tolerates(toleration, one)),
  );
  return taint && `tainted ${taint.key}`;
}

function tolerates({ key, operator, value = '', effect }: Pods['tolerations'][number], taint: Taint): boolean {
  if ((effect && effect !== taint.effect) || (key && key !== taint.key)) return false;
  return operator === 'Exists' || value === (taint.value ?? '');
}
