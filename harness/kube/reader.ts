import { Connection, type RequestOptions } from './connection.ts';
import { Discovery, type Resource } from './discovery.ts';
import { isStatus } from './errors.ts';
import { handshake, type ServerVersion } from './handshake.ts';
import type { Address, Kind, KubeObject, Scope } from './objects.ts';
import { collectionRoute, objectRoute, type Route } from './routes.ts';
import { Schemas, type KindSchema } from './schemas.ts';
import { watch, type WatchOptions } from './watch.ts';

export interface LogOptions {
  container?: string;
  previous?: boolean;
  tailLines?: number;
  sinceTime?: string;
  limitBytes?: number;
}

/** The objects of a scope as they were at one resourceVersion. */
export interface Snapshot<T> {
  items: T[];
  resourceVersion: string;
}

interface PageOptions extends Pick<RequestOptions, 'signal' | 'timeoutMs' | 'totalMs' | 'bulk'> {
  limit?: number;
  fieldSelector?: string;
}

interface Page<T> {
  kind?: string;
  items?: T[] | null;
  metadata: { resourceVersion?: string; continue?: string };
}

interface Table {
  kind: string;
  columnDefinitions: { name: string }[];
  rows: { cells: unknown[] }[] | null;
}

/** kubectl's own. */
const PAGE_SIZE = 500;
const POD: Kind = { apiVersion: 'v1', kind: 'Pod' };

/** The Kubernetes API on plain objects, by GET alone. Its connection is private, so it cannot be made to write. */
export class KubeReader {
  readonly server: string;
  readonly context: string;
  readonly #connection: Connection;
  readonly #discovery: Discovery;
  readonly #schemas: Schemas;

  constructor(connection: Connection) {
    this.#connection = connection;
    this.server = connection.server;
    this.context = connection.context;
    this.#discovery = new Discovery(connection);
    this.#schemas = new Schemas(connection);
  }

  close(): void {
    this.#connection.close();
  }

  /** Calls the listener when the reader is closed, or at once if it is. Returns the way to withdraw. */
  onClose(listener: () => void): () => void {
    if (this.#connection.closed) listener();
    return this.#connection.onClose(listener);
  }

  /** The time by the cluster's clock, which is the one to set against an object's timestamps. It trails by up to 1 s. */
  now(): number {
    return Date.now() + this.#connection.aheadMs;
  }

  handshake(): Promise<ServerVersion> {
    return handshake(this.#connection);
  }

  serves(kind: Kind): Promise<boolean> {
    return this.#discovery.serves(kind);
  }

  resourceOf(kind: Kind): Promise<Resource> {
    return this.#discovery.resourceOf(kind);
  }

  schemaOf(kind: Kind): Promise<KindSchema | undefined> {
    return this.#schemas.of(kind);
  }

  kindOfResource(plural: string, group: string): Promise<Kind | undefined> {
    return this.#discovery.kindOfResource(plural, group);
  }

  /** The preferred version first; none when the group is absent. */
  servedVersions(group: string): Promise<string[]> {
    return this.#discovery.servedVersions(group);
  }

  async get<T extends KubeObject>(address: Address<T>): Promise<T> {
    const { path, label } = await this.routeTo(address);
    return this.#connection.json({ operation: `get ${label}`, path });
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

  async snapshot<T extends KubeObject>(scope: Scope<T>, { limit, ...request }: PageOptions = {}): Promise<Snapshot<T>> {
    const all: Snapshot<T> = { items: [], resourceVersion: '' };
    for await (const { items, resourceVersion } of this.pages(scope, { limit, ...request })) {
      all.items = all.items.concat(items);
      all.resourceVersion = resourceVersion;
      if (all.items.length >= (limit ?? Infinity)) break;
    }
    return { ...all, items: all.items.slice(0, limit) };
  }

  /**
   * A list one page at a time, for those that may not fit in memory. A `bulk` list may take longer than the server keeps
   * its first state, and then goes on from a later one.
   */
  async *pages<T extends KubeObject>(
    scope: Scope<T>,
    { limit = PAGE_SIZE, fieldSelector, ...request }: PageOptions = {},
  ): AsyncGenerator<Snapshot<T>> {
    const { path, query, label } = await this.#collection(scope);
    const { apiVersion, kind } = scope.kind;
    const pageAt = (token: string | undefined): Promise<Page<T>> =>
      this.#connection.json({
        ...request,
        operation: `list ${label}`,
        path,
        query: { ...query, ...(fieldSelector && { fieldSelector }), limit, continue: token },
      });
    let next: string | undefined;
    // With a selector, a page can be short or empty and still not be the last.
    do {
      const page = await pageAt(next).catch((error: unknown) => {
        if (request.bulk && isStatus(error, 410) && error.continueWith) return pageAt(error.continueWith);
        throw error;
      });
      // Before 1.30.4, an empty list of admission policies, or of their bindings, has no items (kubernetes#124550).
      if (page.items === undefined && page.kind !== `${kind}List`)
        throw new Error(`Could not list ${label}: the answer is not a list.`);
      next = page.metadata.continue;
      const items = (page.items ?? []).map((item) => Object.assign({ apiVersion, kind }, item));
      yield { items, resourceVersion: page.metadata.resourceVersion ?? '' };
    } while (next);
  }

  /**
   * The server starts a new custom kind's cache at the first request, and cannot watch from a list that is older than
   * that. This resolves once the cache is there, since only it answers a list that is "not older than" a version.
   */
  async untilWatchable(scope: Scope): Promise<void> {
    const { path, query, label } = await this.#collection(scope);
    const fromCache = { resourceVersion: '1', resourceVersionMatch: 'NotOlderThan' };
    await this.#connection.text({ operation: `list ${label}`, path, query: { ...query, ...fromCache } });
  }

  watch<T>(route: Route, options: WatchOptions<T>): Promise<void> {
    return watch(this.#connection, route, options);
  }

  /** What `kubectl get -o wide` prints, a row for each object, keyed by upper-cased column name. */
  async table(scope: Scope): Promise<Record<string, string>[]> {
    const { path, query, label } = await this.#collection(scope);
    const operation = `get the table of ${label}`;
    const accept = 'application/json;as=Table;v=v1;g=meta.k8s.io';
    const table = await this.#connection.json<Table>({ operation, path, query, accept });
    if (table.kind !== 'Table') throw new Error(`Could not ${operation}: the server sent a "${table.kind}".`);
    return (table.rows ?? []).map(({ cells }) =>
      Object.fromEntries(
        table.columnDefinitions.map(({ name }, column) => [name.toUpperCase(), cellText(cells[column])]),
      ),
    );
  }

  /** Any path of the server, such as /metrics. `timeoutMs` includes the retries. */
  text(path: string, { timeoutMs }: { timeoutMs?: number } = {}): Promise<string> {
    return this.#connection.text({ operation: `get ${path}`, path, timeoutMs, totalMs: timeoutMs });
  }

  async logs(namespace: string, pod: string, options: LogOptions = {}): Promise<string> {
    const { path, label } = await this.routeTo({ kind: POD, namespace, name: pod, subresource: 'log' });
    return this.#connection.text({ operation: `get the ${label}`, path, query: { ...options } });
  }

  protected async routeTo(address: Address): Promise<Route> {
    return objectRoute(await this.resourceOf(address.kind), address);
  }

  async #collection(scope: Scope): Promise<Route> {
    return collectionRoute(await this.resourceOf(scope.kind), scope);
  }
}

function cellText(cell: unknown): string {
  if (cell === null || cell === undefined) return '';
  return typeof cell === 'string' ? cell : JSON.stringify(cell);
}
