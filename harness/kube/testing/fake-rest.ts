import { randomUUID } from 'node:crypto';
import mergePatch from 'json-merge-patch';
import type { FakeKind } from './fake-kinds.ts';
import { matchesSelectors } from './fake-selectors.ts';
import type { FakeStore, Stored } from './fake-store.ts';

export interface FakeRequest {
  method: string;
  path: string;
  query: URLSearchParams;
  headers: Record<string, string | string[] | undefined>;
  body: any;
  watch: boolean;
  /** Counts connections, so that a test can tell whether two requests shared one. */
  connection: number;
  /** The common name of the client's certificate. */
  clientName?: string;
}

export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  /** A string is sent as it is, anything else as JSON. */
  body?: unknown;
}

export interface Target extends FakeKind {
  namespace?: string;
  name?: string;
}

export function failure(status: number, reason: string, message = reason): Reply {
  return { status, body: { apiVersion: 'v1', kind: 'Status', status: 'Failure', code: status, reason, message } };
}

export function targetOf(path: string, served: FakeKind[]): Target | undefined {
  const parts =
    /^\/(?:api\/(v1)|apis\/([^/]+\/[^/]+))(?:\/namespaces\/([^/]+))?\/([^/]+)(?:\/([^/]+)(?:\/status)?)?$/.exec(path);
  const [, core, grouped, namespace, plural, name] = parts ?? [];
  const kind = served.find((each) => each.apiVersion === (core ?? grouped) && each.plural === plural);
  if (!kind || (namespace && !kind.namespaced)) return undefined;
  return { ...kind, namespace, name: name && decodeURIComponent(name) };
}

export function isWithin(object: Stored | undefined, target: Target, query: URLSearchParams): object is Stored {
  if (object?.kind !== target.kind) return false;
  return (!target.namespace || object.metadata.namespace === target.namespace) && matchesSelectors(object, query);
}

/** Everything but watches. There is no validation, defaulting or garbage collection, and every patch is a merge. */
export function answer(store: FakeStore, target: Target, request: FakeRequest): Reply {
  const { kind, namespace, name, plural } = target;
  const { method, body, headers } = request;
  if (!name) return answerForCollection(store, target, request);
  const existing = store.get({ kind, metadata: { namespace, name } });
  if (!existing && headers['content-type'] === 'application/apply-patch+yaml') return save(store, body, request, 201);
  if (!existing) return failure(404, 'NotFound', `${plural} "${name}" not found`);
  if (method === 'GET') return { body: existing };
  const expected = body?.preconditions ?? body?.metadata ?? {};
  if ((['uid', 'resourceVersion'] as const).some((key) => expected[key] && expected[key] !== existing.metadata[key])) {
    return failure(409, 'Conflict', `Precondition failed for ${plural} "${name}"`);
  }
  if (method === 'DELETE') return { body: remove(store, existing) };
  if (method === 'PATCH' && !Array.isArray(body)) return save(store, mergePatch.apply(existing, body), request, 200);
  return failure(405, 'MethodNotAllowed', 'The fake API server does not do this; use intercept()');
}

function answerForCollection(store: FakeStore, target: Target, request: FakeRequest): Reply {
  const { apiVersion, kind, namespace, namespaced, plural } = target;
  const { method, query, body } = request;
  if (method === 'POST') {
    const name = body.metadata.name ?? `${body.metadata.generateName}${randomUUID().slice(0, 5)}`;
    const object = { ...body, metadata: { ...body.metadata, name, namespace } };
    if (store.get(object)) return failure(409, 'AlreadyExists', `${plural} "${name}" already exists`);
    return save(store, object, request, 201);
  }
  const selected = store.all(kind).filter((object) => isWithin(object, target, query));
  if (method === 'DELETE') {
    if (kind === 'Namespace' || (namespaced && !namespace)) return failure(405, 'MethodNotAllowed');
    for (const object of selected) remove(store, object);
  }
  // As for built-in kinds, the items of a list do not say what they are.
  const items = selected.map((object) => ({ ...object, apiVersion: undefined, kind: undefined }));
  return { body: { apiVersion, kind: `${kind}List`, metadata: { resourceVersion: String(store.version) }, items } };
}

function save(store: FakeStore, object: Stored, { query }: FakeRequest, status: number): Reply {
  if (query.has('dryRun')) return { status, body: object };
  const saved = store.put(object);
  if (saved.metadata.deletionTimestamp && !saved.metadata.finalizers?.length) store.remove(saved);
  return { status, body: saved };
}

function remove(store: FakeStore, object: Stored): object {
  if (object.metadata.finalizers?.length) {
    return store.put({ ...object, metadata: { deletionTimestamp: new Date().toISOString(), ...object.metadata } });
  }
  store.remove(object);
  return { apiVersion: 'v1', kind: 'Status', status: 'Success' };
}
