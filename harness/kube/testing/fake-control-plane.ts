import type { FakeApiServer } from './fake-api-server.ts';

interface Asked {
  verb: string;
  resource: string;
}

const text = { type: 'string' };
const fields = (properties: object) => ({ type: 'object', properties });
const schemas = {
  Pod: {
    ...fields({
      metadata: { allOf: [{ $ref: '#/components/schemas/Meta' }] },
      spec: {},
      status: { $ref: '#/components/schemas/Status' },
    }),
    'x-kubernetes-group-version-kind': [{ group: '', version: 'v1', kind: 'Pod' }],
  },
  Meta: fields({ name: text, deletionTimestamp: text, labels: { type: 'object', additionalProperties: text } }),
  Status: fields({
    phase: { ...text, enum: ['Pending', 'Running', 'Succeeded', 'Failed', 'Unknown'] },
    reason: text,
    containerStatuses: { type: 'array', items: fields({ name: text, restartCount: { type: 'integer' } }) },
  }),
};

/** Adds the little that a run needs besides storage: access reviews, a Pod's schema, and a service account in every namespace. */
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
    if (path === '/openapi/v3/api/v1') return { body: { components: { schemas } } };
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
