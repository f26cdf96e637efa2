import type { LogIn } from './auth/login.ts';
import { Connection, type ClusterAccess, type ConnectionTimings, type RequestOptions } from './connection.ts';
import { outlastingContention } from './contention.ts';
import { isStatus } from './errors.ts';
import type { Address, KubeObject, Scope } from './objects.ts';
import { KubeReader } from './reader.ts';
import { collectionRoute, objectRoute, type Route } from './routes.ts';
import { announced, type Write } from './writes.ts';

export interface WriteOptions {
  dryRun?: boolean;
  /** For a write that may be dropped. Inside `attempt`, every write has a connection of its own. */
  freshConnection?: boolean;
  /** Who owns the fields that it sets. */
  fieldManager?: string;
  /** A user to impersonate, and a group of theirs. */
  as?: string;
  asGroup?: string;
}

export interface DeleteOptions {
  propagationPolicy?: 'Background' | 'Foreground' | 'Orphan';
  gracePeriodSeconds?: number;
  /** Delete only the object with this uid, not a successor of the same name. */
  uid?: string;
}

const FIELD_MANAGER = 'kube-relapse';
const PATCH_TYPES = {
  merge: 'application/merge-patch+json',
  json: 'application/json-patch+json',
  strategic: 'application/strategic-merge-patch+json',
};

/** A reader that can also write. Objects reach the server exactly as given. */
export class KubeClient extends KubeReader {
  /** For exec and port-forward. */
  readonly connection: Connection;

  constructor(access: ClusterAccess, timings?: Partial<ConnectionTimings>, borrowLogin?: LogIn) {
    const connection = new Connection(access, timings, borrowLogin);
    super(connection);
    this.connection = connection;
  }

  async create<T extends KubeObject>(manifest: T, options?: WriteOptions): Promise<T> {
    const { namespace, name, generateName } = manifest.metadata;
    const resource = await this.resourceOf(manifest);
    const { label } = objectRoute(resource, { kind: manifest, namespace, name: name ?? generateName ?? '(unnamed)' });
    const { path } = collectionRoute(resource, { kind: manifest, namespace });
    return this.#write({ operation: `create ${label}`, method: 'POST', path, body: manifest }, options, { manifest });
  }

  async apply<T extends KubeObject>(manifest: T, options?: WriteOptions & { subresource?: string }): Promise<T> {
    const { namespace, name = '' } = manifest.metadata;
    const { path, label } = await this.routeTo({ kind: manifest, namespace, name, subresource: options?.subresource });
    const contentType = 'application/apply-patch+yaml';
    return this.#write(
      { operation: `apply ${label}`, method: 'PATCH', path, query: { force: true }, contentType, body: manifest },
      options,
      { manifest },
    );
  }

  async patch<T extends KubeObject>(
    address: Address<T>,
    patch: unknown,
    options?: WriteOptions & { type?: keyof typeof PATCH_TYPES },
  ): Promise<T> {
    const { path, label } = await this.routeTo(address);
    const contentType = PATCH_TYPES[options?.type ?? 'merge'];
    return this.#write({ operation: `patch ${label}`, method: 'PATCH', path, contentType, body: patch }, options);
  }

  async replace<T extends KubeObject>(address: Address<T>, object: T, options?: WriteOptions): Promise<T> {
    const { path, label } = await this.routeTo(address);
    return this.#write({ operation: `replace ${label}`, method: 'PUT', path, body: object }, options);
  }

  /** For subresources such as token and eviction. */
  async post<R>(address: Address, body: unknown): Promise<R> {
    const { path, label } = await this.routeTo(address);
    const removes = address.subresource === 'eviction' ? { ...address, force: false } : undefined;
    return this.#write({ operation: `post to ${label}`, method: 'POST', path, body }, {}, { removes });
  }

  /** Gives the object when the server does, which it need not once the object is gone. */
  async delete<T extends KubeObject>(address: Address<T>, options: DeleteOptions = {}): Promise<T | undefined> {
    const answer = await this.#delete<T>(await this.routeTo(address), address, options);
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
        await this.#delete(route, scope, options);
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

  #write<R>(
    request: RequestOptions,
    { dryRun, freshConnection, fieldManager = FIELD_MANAGER, as, asGroup }: WriteOptions = {},
    about: Omit<Write, 'operation'> = {},
  ): Promise<R> {
    const query = { fieldManager, fieldValidation: 'Strict', dryRun: dryRun ? 'All' : undefined };
    const send = (): Promise<R> =>
      this.connection.json({ ...request, freshConnection, as, asGroup, query: { ...query, ...request.query } });
    return announced({ operation: request.operation, ...(!dryRun && about) }, () =>
      outlastingContention(send, request.body),
    );
  }

  #delete<R>({ path, query, label }: Route, scope: Scope, { uid, ...options }: DeleteOptions): Promise<R> {
    const body = { apiVersion: 'v1', kind: 'DeleteOptions', ...options, preconditions: uid ? { uid } : undefined };
    const write = { operation: `delete ${label}`, removes: { ...scope, force: options.gracePeriodSeconds === 0 } };
    return announced(write, () =>
      this.connection.json({ operation: write.operation, method: 'DELETE', path, query, body }),
    );
  }
}
