import { randomUUID } from 'node:crypto';
import type { KubeObject } from '../objects.ts';

export type Stored = KubeObject & Record<string, any>;

export interface StoreEvent {
  version: number;
  before?: Stored;
  after?: Stored;
}

export interface Key {
  kind: string;
  metadata: { namespace?: string; name?: string };
}

/** The fake API server's etcd: objects, one counter for their versions, and the history that watches replay. */
export class FakeStore {
  version = 1;
  /** Watches from before this version get a 410. */
  compactedAt = 0;
  readonly history: StoreEvent[] = [];
  readonly #objects = new Map<string, Stored>();
  readonly #listeners = new Set<(event: StoreEvent) => void>();

  all(kind?: string): Stored[] {
    return structuredClone([...this.#objects.values()].filter((object) => !kind || object.kind === kind));
  }

  get(key: Key): Stored | undefined {
    return structuredClone(this.#objects.get(textOf(key)));
  }

  /** Creates or replaces an object, as a controller would. */
  put<T extends KubeObject>(object: T): T {
    const before = this.#objects.get(textOf(object));
    const after = structuredClone(object);
    after.metadata.uid = before?.metadata.uid ?? object.metadata.uid ?? randomUUID();
    after.metadata.creationTimestamp ??= before?.metadata.creationTimestamp ?? new Date().toISOString();
    after.metadata.resourceVersion = String(++this.version);
    this.#objects.set(textOf(object), after);
    this.#publish({ version: this.version, before, after });
    return structuredClone(after);
  }

  /** Removes an object at once, whatever its finalizers. */
  remove(key: Key): void {
    const before = this.#objects.get(textOf(key));
    if (!before) return;
    this.#objects.delete(textOf(key));
    this.#publish({ version: ++this.version, before });
    if (key.kind !== 'Namespace') return;
    for (const object of this.all()) if (object.metadata.namespace === key.metadata.name) this.remove(object);
  }

  compact(): void {
    this.compactedAt = this.version;
  }

  /** For watches, and for tests that play a controller. A listener that writes should do so in a later tick. */
  subscribe(listener: (event: StoreEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  #publish(event: StoreEvent): void {
    this.history.push(event);
    for (const listener of this.#listeners) listener(event);
  }
}

function textOf({ kind, metadata }: Key): string {
  return `${kind}/${metadata.namespace ?? ''}/${metadata.name}`;
}
