import type { FakeApiServer } from './fake-api-server.ts';

interface Asked {
  verb: string;
  resource: string;
}

/** Adds the little that a run needs besides storage: access reviews, and a service account in every namespace. */
export function playControlPlane(server: FakeApiServer, allows: (asked: Asked) => boolean = () => true): void {
  const plural = 'selfsubjectaccessreviews';
  server.kinds.push({
    apiVersion: 'authorization.k8s.io/v1',
    kind: 'SelfSubjectAccessReview',
    plural,
    namespaced: false,
  });
  server.intercept(({ path, body }) => {
    if (path.endsWith(plural)) return { body: { ...body, status: { allowed: allows(body.spec.resourceAttributes) } } };
    if (path.endsWith('/serviceaccounts/default')) return { body: { metadata: { name: 'default' } } };
    return undefined;
  });
}

/** Everything in the cluster, as "Kind/name". */
export function contentsOf(server: FakeApiServer): string[] {
  return server.store
    .all()
    .map(({ kind, metadata }) => `${kind}/${metadata.name}`)
    .toSorted();
}
