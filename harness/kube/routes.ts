import { rootOf, type Resource } from './discovery.ts';
import type { Address, Scope } from './objects.ts';

/** Where to send a request, and what to call its target in an error. */
export interface Route {
  path: string;
  query: Record<string, string | undefined>;
  label: string;
}

export function collectionRoute(resource: Resource, scope: Scope): Route {
  const namespace = resource.namespaced ? scope.namespace : undefined;
  const byName = scope.name === undefined ? undefined : `metadata.name=${scope.name.replace(/[\\,=]/g, '\\$&')}`;
  const fieldSelector = [byName, scope.fieldSelector].filter(Boolean).join(',') || undefined;
  const labelSelector = scope.labelSelector || undefined;
  const selectors = [labelSelector, fieldSelector].filter(Boolean).join(',');
  const within = namespace ? `/namespaces/${encodeURIComponent(namespace)}` : '';
  return {
    path: `${rootOf(scope.kind.apiVersion)}${within}/${resource.plural}`,
    query: { labelSelector, fieldSelector },
    label: resource.plural + (namespace ? ` in "${namespace}"` : '') + (selectors && ` with "${selectors}"`),
  };
}

export function objectRoute(resource: Resource, { kind, namespace, name, subresource }: Address): Route {
  // Left to the server, the first would address the whole collection, and the second would be a 404 that reads as "gone".
  if (!name) throw new Error(`Could not address a ${kind.kind}: it has no name.`);
  if (resource.namespaced && !namespace)
    throw new Error(`Could not address ${kind.kind} "${name}": it has no namespace.`);
  const collection = collectionRoute(resource, { kind, namespace });
  const label = `${kind.kind} "${resource.namespaced ? `${namespace}/` : ''}${name}"`;
  return {
    path: `${collection.path}/${encodeURIComponent(name)}${subresource ? `/${subresource}` : ''}`,
    query: {},
    label: subresource ? `${subresource} of ${label}` : label,
  };
}
