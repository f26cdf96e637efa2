import { need, type Need } from 'kube-relapse';

/** For a request whose permission is not asked for with a kind. `target` is a resource, or `resource/subresource`. */
export function leaveTo(verb: string, target: string, group?: string): Need<void> {
  const [resource = target, subresource] = target.split('/');
  return need({
    name: `leave to ${verb} ${target}`,
    permissions: [{ verb, group, resource, subresource }],
    find: () => Promise.resolve(),
  });
}
