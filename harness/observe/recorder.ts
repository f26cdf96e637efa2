import type { Kind, KubeObject, Scope } from '../kube/objects.ts';
import type { KubeReader } from '../kube/reader.ts';
import { Recording } from './recording.ts';

/** Something we did, or read by polling, as against something a watch delivered. */
export interface Entry {
  at: number;
  /** A read is a request that changes nothing, such as a dry run. It is not drawn in a timeline. */
  type: 'action' | 'state' | 'read';
  lane: string;
  text: string;
  /** The same action with kubectl. */
  command?: string;
}

/** A wait that has ended, for the reproducer to wait in the same place. */
export interface Wait {
  subject: { label: string };
  role: 'scene' | 'judgement' | 'background';
  state?: unknown;
  waitingFor: string;
  from: number;
  to: number;
}

/** Rewrites the record as it is made. Only a replay proof has one. */
export interface RecordEdit {
  kind: Kind;
  edit(object: KubeObject): KubeObject;
}

/** One check's record: the watches, our own actions, and what was polled. Waits, failures and timelines all read it. */
export class Recorder {
  readonly entries: Entry[] = [];
  readonly waits: Wait[] = [];
  readonly applied: KubeObject[] = [];
  /** Whether it holds the work of many checks, none of which is to suffer for another's. */
  shared = false;
  /** The lanes that are there only to show that a component is alive. */
  readonly controlLanes = new Set(['control']);
  /** Raw text worth keeping as evidence, such as metric lines, by file name. */
  readonly attachments = new Map<string, string>();
  private readonly starting = new Map<string, Promise<unknown>>();
  private readonly started = new Map<string, Recording<KubeObject>>();
  private readonly listeners = new Set<() => void>();
  private readonly stopping = new AbortController();

  constructor(
    readonly reader: KubeReader,
    readonly timeoutScale: number,
    private readonly recordEdit?: RecordEdit,
  ) {}

  get stopped(): AbortSignal {
    return this.stopping.signal;
  }

  get recordings(): Recording<KubeObject>[] {
    return [...this.started.values()];
  }

  async record<T extends KubeObject>(scope: Scope<T>): Promise<Recording<T>> {
    const key = keyOf(scope);
    if (!this.starting.has(key)) this.starting.set(key, this.start(key, scope));
    return (await this.starting.get(key)) as Recording<T>;
  }

  recordingOf<T extends KubeObject>(scope: Scope<T>): Recording<T> | undefined {
    return this.started.get(keyOf(scope)) as Recording<T> | undefined;
  }

  recordingsOf<T extends KubeObject>(kind: Kind<T>): Recording<T>[] {
    return this.recordings.filter(({ scope }) => scope.kind.kind === kind.kind) as unknown as Recording<T>[];
  }

  /** The objects of a kind as they are now, from every recording of that kind. */
  current<T extends KubeObject>(kind: Kind<T>): T[] {
    return this.recordingsOf(kind).flatMap((recording) => recording.current());
  }

  /** Whether the namespace was made for this record's check. */
  owns(namespace: string | undefined): boolean {
    return this.applied.some(({ kind, metadata }) => kind === 'Namespace' && metadata.name === namespace);
  }

  note(type: Entry['type'], lane: string, text: string, command?: string): void {
    // A read that is polled is noted once.
    if (type === 'read' && this.entries.findLast((entry) => entry.type !== 'state')?.command === command) return;
    this.entries.push({ at: Date.now(), type, lane, text, command });
  }

  /** Resolves at the next change to the record, or after this long. */
  nextChange(atMostMs: number): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.listeners.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, Math.max(0, atMostMs));
      this.listeners.add(wake);
    });
  }

  wake(): void {
    for (const listener of this.listeners) listener();
  }

  stop(): void {
    this.stopping.abort(new Error('the check has ended'));
    for (const recording of this.recordings) recording.stop();
    this.wake();
  }

  private async start(key: string, scope: Scope): Promise<Recording<KubeObject>> {
    const { recordEdit } = this;
    const edit =
      recordEdit?.kind.kind === scope.kind.kind ? (object: KubeObject) => recordEdit.edit(object) : undefined;
    const recording = await Recording.start(this.reader, scope, { edit }).catch((error: unknown) => {
      this.starting.delete(key);
      throw error;
    });
    if (this.stopped.aborted) recording.stop();
    recording.onChange(() => this.wake());
    this.started.set(key, recording);
    return recording;
  }
}

function keyOf({ kind, namespace, name, labelSelector }: Scope): string {
  return [kind.apiVersion, kind.kind, namespace, name, labelSelector].join('|');
}

export function laneOf({ kind, metadata }: Pick<KubeObject, 'kind' | 'metadata'>): string {
  return `${kind}/${metadata.name ?? metadata.generateName}`;
}
