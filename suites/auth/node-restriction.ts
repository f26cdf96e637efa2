import {
  attempt,
  Inconclusive,
  Namespace,
  need,
  Node,
  Unmet,
  type Attempt,
  type KubeObject,
  type Scene,
} from 'kube-relapse';
import { answerTo } from '../answers.ts';

/** Whatever is asked in a node's name is a dry run. */
export function dryRunAs(node: string): { dryRun: true; as: string; asGroup: string } {
  return { dryRun: true, as: `system:node:${node}`, asGroup: 'system:nodes' };
}

export const nodeRestriction = need({
  name: 'the NodeRestriction admission plugin',
  permissions: ['users', 'groups'].map((resource) => ({ verb: 'impersonate', resource })),
  async find({ shared }) {
    const anotherNode = { ...Node, metadata: { name: 'relapse-other' } };
    const { outcome, message = '' } = await attempt(() => shared.send(anotherNode, dryRunAs('relapse-one')));
    if (outcome === 'dropped') throw new Inconclusive(`the server did not answer a node: "${message}"`);
    if (!message.includes('is not allowed to modify node'))
      throw new Unmet('one node is not kept from registering another', 'Turn on the NodeRestriction admission plugin.');
  },
});

export function tryOnItself(
  scene: Scene,
  { metadata: { name = '' } }: Node,
  what: string,
  patch: object,
): Promise<Attempt> {
  scene.shortcut('The node is impersonated, and its requests are dry runs.');
  return answerTo(scene, what, () => scene.cluster.client.patch({ kind: Node, name }, patch, dryRunAs(name)));
}

/** An owner that is never deleted, so that even a server which ignored the dry run would collect nothing. */
export async function lastingOwner({
  cluster,
}: Scene): Promise<Pick<KubeObject, 'apiVersion' | 'kind'> & KubeObject['metadata']> {
  const { name, uid } = (await cluster.client.get({ kind: Namespace, name: 'kube-system' })).metadata;
  return { ...Namespace, name, uid };
}
