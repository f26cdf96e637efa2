import { attempt } from '../judge/attempt.ts';
import { Inconclusive, Unmet } from '../judge/outcomes.ts';
import { outsiderIn } from '../judge/refusers.ts';
import { Pod, type Node } from '../kube/kinds.ts';
import type { Kind } from '../kube/objects.ts';
import { matches, type Pattern } from '../observe/states.ts';
import { untilPodsAreAdmitted } from '../sandbox/namespaces.ts';
import { need, type Cluster, type Need } from './cluster.ts';
import { controlManifest } from './control-fixtures.ts';

export const usableNodes: Need<[Node, ...Node[]]> = need({
  name: 'a node that takes pods',
  permissions: [{ verb: 'list', resource: 'nodes' }],
  async find({ run }) {
    const nodes = await run.platform.nodes();
    const [first, ...others] = nodes.flatMap(({ node, obstacle }) => (obstacle ? [] : [node]));
    if (first) return [first, ...others];
    const obstacles = [...new Set(nodes.map(({ obstacle }) => obstacle))].join(', ') || 'there is no node';
    throw new Unmet(
      `no node takes pods (${obstacles})`,
      'Add a ready Linux node, or tolerate its taint under platform.pods in the config.',
    );
  },
});

export const twoNodes: Need<[Node, Node]> = need({
  name: 'two nodes that take pods',
  async find(cluster) {
    const [first, second] = await cluster.find(usableNodes);
    if (!second) throw new Unmet('only one node takes pods', 'Add a second ready Linux node.');
    return [first, second];
  },
});

export function served(kind: Kind, remedy: string = 'Use a release that has it.'): Need<void> {
  return need({
    name: `the ${kind.kind} API`,
    async find({ client }) {
      if (!(await client.serves(kind))) throw new Unmet(`${kind.kind} (${kind.apiVersion}) is not served`, remedy);
    },
  });
}

/** A feature that shows as a field of a pod's spec: a server without it drops or refuses the field. */
export function podFeature(name: string, spec: Pattern<NonNullable<Pod['spec']>>, remedy: string): Need<void> {
  return need({
    name,
    async find(cluster) {
      await untilPodsAreAdmitted(cluster.shared);
      const probe = await probePod(cluster, spec);
      let reply: Pod | undefined;
      const { message } = await attempt(async () => (reply = await cluster.shared.send(probe, { dryRun: true })));
      const outsider = outsiderIn(message ?? '', []);
      if (outsider) throw new Inconclusive(`${outsider.title} refuses a pod with ${name}: "${message}"`);
      if (!matches(reply, { spec })) throw new Unmet(`no support for ${name}${message ? `: ${message}` : ''}`, remedy);
    },
  });
}

/** The containers in `spec` get an image and whatever else makes them valid. */
async function probePod(cluster: Cluster, spec: Pattern<NonNullable<Pod['spec']>>): Promise<Pod> {
  const [stock] = (await controlManifest(cluster, Pod)).spec?.containers ?? [];
  const containers = (spec.containers ?? [{}]).map((container) => ({ ...stock, ...container }));
  const initContainers = spec.initContainers?.map((container) => ({ ...stock, ...container })) ?? null;
  return controlManifest(cluster, Pod, { spec: { ...spec, containers, initContainers } });
}

export const leaveToDisrupt: Need<void> = need({
  name: '--allow-disruptive',
  async find({ run }) {
    if (!run.allowDisruptive)
      throw new Unmet('it changes things that the run did not create', 'Pass --allow-disruptive.');
  },
});
