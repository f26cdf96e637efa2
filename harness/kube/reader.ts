import { Connection, type RequestOptions } from './connection.ts';
import { Discovery, type Resource } from './discovery.ts';
import { isStatus } from './errors.ts';
import { handshake } from './handshake.ts';
import type { Address, Kind, KubeObject, Scope } from './objects.ts';
import { collectionRoute, objectRoute, type Route } from './routes.ts';
import { Schemas, type KindSchema } from './schemas.ts';
import { watch, type WatchOptions } from './watch.ts';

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

  handshake(): Promise<{ gitVersion: string }> {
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
      const paging = { limit: limit ?? PAGE_SIZE, continue: page?.metadata.continue };
      page = await this.#connection.json<Page<T>>({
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
