import { Connection, type ClusterAccess, type ConnectionTimings, type RequestOptions } from './connection.ts';
import { Discovery, type Resource } from './discovery.ts';
import { isStatus } from './errors.ts';
import { handshake } from './handshake.ts';
import type { Address, Kind, KubeObject, Scope } from './objects.ts';
import { collectionRoute, objectRoute, type Route } from './routes.ts';

export interface WriteOptions {
  dryRun?: boolean;
  /** Every write gets a connection of its own; a caller that depends on it says so here. */
  freshConnection?: boolean;
}

export interface DeleteOptions {
  propagationPolicy?: 'Background' | 'Foreground' | 'Orphan';
  gracePeriodSeconds?: number;
  /** Delete only the object with this uid, not a successor of the same name. */
  uid?: string;
}

export interface LogOptions {
  container?: string;
  previous?: boolean;
  tailLines?: number;
  limitBytes?: number;
}

/** The objects of a scope as they were at one resourceVersion. */
export interface Snapshot<T> {
  items: T[];
  resourceVersion: string;
}

interface Page<T> {
  items: T[] | null;
  metadata: { resourceVersion?: string; continue?: string };
}

interface Table {
  kind: string;
  columnDefinitions: { name: string }[];
  rows: { cells: unknown[] }[] | null;
}

const FIELD_MANAGER = 'kube-relapse';
const POD: Kind = { apiVersion: 'v1', kind: 'Pod' };
const PATCH_TYPES = {
  merge: 'application/merge-patch+json',
  json: 'application/json-patch+json',
  strategic: 'application/strategic-merge-patch+json',
};

/** The Kubernetes API on plain objects, which reach the server exactly as given. */
export class KubeClient {
  readonly server: string;
  readonly context: string;
  /** For the watches and streams of this folder. */
  readonly connection: Connection;
  readonly #discovery: Discovery;

  constructor(access: ClusterAccess, timings?: Partial<ConnectionTimings>) {
    this.connection = new Connection(access, timings);
    this.server = this.connection.server;
    this.context = this.connection.context;
    this.#discovery = new Discovery(this.connection);
  }

  close(): void {
    this.connection.close();
  }

  handshake(): Promise<{ gitVersion: string }> {
    return handshake(this.connection);
  }

  serves(kind: Kind): Promise<boolean> {
    return this.#discovery.serves(kind);
  }

  resourceOf(kind: Kind): Promise<Resource> {
    return this.#discovery.resourceOf(kind);
  }

  kindOfResource(plural: string, group: string): Promise<Kind | undefined> {
    return this.#discovery.kindOfResource(plural, group);
  }

  /** The preferred version first; none when the group is absent. */
  servedVersions(group: string): Promise<string[]> {
    return this.#discovery.servedVersions(group);
  }

  async get<T extends KubeObject>(address: Address<T>): Promise<T> {
    const { path, label } = await this.#object(address);
    return this.connection.json({ operation: `get ${label}`, path });
  }

  async find<T extends KubeObject>(address: Address<T>): Promise<T | undefined> {
    try {
      return await this.get(address);
    } catch (error) {
      if (isStatus(error, 404)) return undefined;
      throw error;
    }
  }

  async list<T extends KubeObject>(scope: Scope<T>, { limit }: { limit?: number } = {}): Promise<T[]> {
    return (await this.snapshot(scope, { limit })).items;
  }

  async snapshot<T extends KubeObject>(
    scope: Scope<T>,
    { limit, ...request }: { limit?: number } & Pick<RequestOptions, 'signal' | 'timeoutMs' | 'totalMs'> = {},
  ): Promise<Snapshot<T>> {
    const { path, query, label } = await this.#collection(scope);
    const { apiVersion, kind } = scope.kind;
    const items: T[] = [];
    let page: Page<T> | undefined;
    // With a selector, a page can be short or empty and still not be the last.
    do {
      const paging = { limit, continue: page?.metadata.continue };
      page = await this.connection.json<Page<T>>({
        ...request,
        operation: `list ${label}`,
        path,
        query: { ...query, ...paging },
      });
      if (page.items === undefined) throw new Error(`Could not list ${label}: the answer is not a list.`);
      for (const item of page.items ?? []) items.push(Object.assign({ apiVersion, kind }, item));
    } while (page.metadata.continue && items.length < (limit ?? Infinity));
    return { items: items.slice(0, limit), resourceVersion: page.metadata.resourceVersion ?? '' };
  }

  async create<T extends KubeObject>(manifest: T, options?: WriteOptions): Promise<T> {
    const { namespace, name, generateName } = manifest.metadata;
    const resource = await this.resourceOf(manifest);
    const { label } = objectRoute(resource, { kind: manifest, namespace, name: name ?? generateName ?? '(unnamed)' });
    const { path } = collectionRoute(resource, { kind: manifest, namespace });
    return this.#write({ operation: `create ${label}`, method: 'POST', path, body: manifest }, options);
  }

  async apply<T extends KubeObject>(manifest: T, options?: WriteOptions): Promise<T> {
    const { namespace, name = '' } = manifest.metadata;
    const { path, label } = await this.#object({ kind: manifest, namespace, name });
    const contentType = 'application/apply-patch+yaml';
    return this.#write(
      { operation: `apply ${label}`, method: 'PATCH', path, query: { force: true }, contentType, body: manifest },
      options,
    );
  }

  async patch<T extends KubeObject>(
    address: Address<T>,
    patch: unknown,
    options?: WriteOptions & { type?: keyof typeof PATCH_TYPES },
  ): Promise<T> {
    const { path, label } = await this.#object(address);
    const contentType = PATCH_TYPES[options?.type ?? 'merge'];
    return this.#write({ operation: `patch ${label}`, method: 'PATCH', path, contentType, body: patch }, options);
  }

  /** For subresources such as token and eviction. */
  async post<R>(address: Address, body: unknown): Promise<R> {
    const { path, label } = await this.#object(address);
    return this.#write({ operation: `post to ${label}`, method: 'POST', path, body });
  }

  /** Gives the object when the server does, which it need not once the object is gone. */
  async delete<T extends KubeObject>(address: Address<T>, options: DeleteOptions = {}): Promise<T | undefined> {
    const answer = await this.#delete<T>(await this.#object(address), options);
    return answer.kind === 'Status' ? undefined : answer;
  }

  async deleteAll(scope: Scope, options: DeleteOptions = {}): Promise<void> {
    const resource = await this.resourceOf(scope.kind);
    const route = collectionRoute(resource, scope);
    const inNamespace = resource.namespaced && Boolean(scope.namespace);
    if (!inNamespace && !route.query.labelSelector && !route.query.fieldSelector) {
      throw new Error(`Refused to delete all ${route.label} in the cluster: give a namespace, a name or a selector.`);
    }
    // The server deletes no collection across namespaces, and none of some kinds, such as Namespace.
    if (inNamespace || !resource.namespaced) {
      try {
        await this.#delete(route, options);
        return;
      } catch (error) {
        if (!isStatus(error, 405)) throw error;
      }
    }
    for (const { metadata } of await this.list(scope)) {
      const { namespace, name = '', uid } = metadata;
      await this.delete({ kind: scope.kind, namespace, name }, { uid, ...options }).catch((error: unknown) => {
        if (!isStatus(error, 404, 409)) throw error;
      });
    }
  }

  /** What `kubectl get -o wide` prints, a row for each object, keyed by upper-cased column name. */
  async table(scope: Scope): Promise<Record<string, string>[]> {
    const { path, query, label } = await this.#collection(scope);
    const operation = `get the table of ${label}`;
    const accept = 'application/json;as=Table;v=v1;g=meta.k8s.io';
    const table = await this.connection.json<Table>({ operation, path, query, accept });
    if (table.kind !== 'Table') throw new Error(`Could not ${operation}: the server sent a "${table.kind}".`);
    return (table.rows ?? []).map(({ cells }) =>
      Object.fromEntries(
        table.columnDefinitions.map(({ name }, column) => [name.toUpperCase(), cellText(cells[column])]),
      ),
    );
  }

  /** Any path of the server, such as /metrics. `timeoutMs` includes the retries. */
  text(path: string, { timeoutMs }: { timeoutMs?: number } = {}): Promise<string> {
    return this.connection.text({ operation: `get ${path}`, path, timeoutMs, totalMs: timeoutMs });
  }

  async logs(namespace: string, pod: string, options: LogOptions = {}): Promise<string> {
    const { path, label } = await this.#object({ kind: POD, namespace, name: pod, subresource: 'log' });
    return this.connection.text({ operation: `get the ${label}`, path, query: { ...options } });
  }

  async #object(address: Address): Promise<Route> {
    return objectRoute(await this.resourceOf(address.kind), address);
  }

  async #collection(scope: Scope): Promise<Route> {
    return collectionRoute(await this.resourceOf(scope.kind), scope);
  }

  #write<R>(request: RequestOptions, { dryRun, freshConnection }: WriteOptions = {}): Promise<R> {
    const query = { fieldManager: FIELD_MANAGER, fieldValidation: 'Strict', dryRun: dryRun ? 'All' : undefined };
    return this.connection.json({ ...request, freshConnection, query: { ...query, ...request.query } });
  }

  #delete<R>({ path, query, label }: Route, { uid, ...options }: DeleteOptions): Promise<R> {
    const body = { apiVersion: 'v1', kind: 'DeleteOptions', ...options, preconditions: uid ? { uid } : undefined };
    return this.connection.json({ operation: `delete ${label}`, method: 'DELETE', path, query, body });
  }
}

function cellText(cell: unknown): string {
  if (cell === null || cell === undefined) return '';
  return typeof cell === 'string' ? cell : JSON.stringify(cell);
}
