import { randomBytes } from 'node:crypto';
import { InputError } from '../base/errors.ts';
import { Inconclusive, Unmet } from '../judge/outcomes.ts';
import { currentStep } from '../judge/step-context.ts';
import type { WriteOptions } from '../kube/client.ts';
import { isStatus } from '../kube/errors.ts';
import { Event, kindOf, Lease } from '../kube/kinds.ts';
import { runLabel } from '../kube/labels.ts';
import type { Kind, KubeObject, Scope } from '../kube/objects.ts';
import { laneOf, type Recorder } from '../observe/recorder.ts';
import type { Recording } from '../observe/recording.ts';
import type { State } from '../observe/states.ts';
import { Collection, latestOf } from '../observe/subject.ts';
import type { TlsEffect } from './effects.ts';
import { kubectlSend } from './kubectl.ts';
import { valueAt, type Debt, type LedgerEntry } from './ledger.ts';
import type { PodRules } from './platform/platform.ts';
import type { Run } from './run.ts';
import { Watched, type WriteKind } from './watched.ts';

export interface SendOptions extends WriteOptions {
  /** Server-side apply instead of a plain create. */
  apply?: boolean;
  /** What to apply it to, such as `status`. */
  subresource?: string;
}

export interface BorrowOptions {
  /** Said before the first write: what else the change reaches. */
  warning?: string;
  /** What the field brings about now. It counts as restored only when that is seen again. */
  effect?: TlsEffect;
}

/** A namespace as one check works in it: the check's own, or somebody else's such as a real operator's. */
export class Place {
  /** By UID, the objects that the run did not create. It may do anything to one it adopted, and patch one it borrowed. */
  private readonly entrusted = new Map<string | undefined, 'adopted' | 'borrowed'>();

  constructor(
    private readonly run: Run,
    readonly recorder: Recorder,
    readonly namespace: string,
    /** Only a namespace of the run's own has a Pod Security level that we know. */
    private readonly rules: PodRules,
    /** What has to be put right when the check ends, oldest first. */
    readonly debts: LedgerEntry[] = [],
  ) {}

  private get ours(): boolean {
    return this.rules.podSecurity !== undefined;
  }

  /** Another namespace, in the same record. */
  async visit(namespace: string, kinds: Kind[]): Promise<Place> {
    const place =
      namespace === this.namespace
        ? this
        : new Place(this.run, this.recorder, namespace, { leaveUnset: this.rules.leaveUnset }, this.debts);
    await place.record(kinds);
    return place;
  }

  async record(kinds: Kind[]): Promise<void> {
    await Promise.all(kinds.map((kind) => this.recorder.record({ kind, namespace: this.namespace })));
  }

  /** A copy of a manifest with what the platform demands of its pod, as `send` would send it. */
  fitted<T extends KubeObject>(manifest: T): Promise<T> {
    return this.run.platform.fit(manifest, this.rules);
  }

  /** Sends a manifest and returns the server's reply. If its kind is being recorded, the record then shows it. */
  async send<T extends KubeObject>(given: T, { apply, ...options }: SendOptions = {}): Promise<T> {
    this.recorder.stopped.throwIfAborted();
    const manifest = await this.named(given, apply);
    const { client, runId } = this.run;
    const { namespaced } = await client.resourceOf(kindOf(manifest));
    const fitted = await this.fitted(manifest);
    const namespace = namespaced ? this.namespace : undefined;
    fitted.metadata = { ...fitted.metadata, namespace, labels: { ...fitted.metadata.labels, [runLabel]: runId } };
    if (!options.dryRun) {
      if (!namespaced || !this.ours) await this.oweDeletion(fitted, apply);
      this.recorder.applied.push(fitted);
      this.recorder.note(
        'action',
        laneOf(fitted),
        apply ? 'apply' : 'create',
        kubectlSend(fitted, { apply, ...options }),
      );
      if (currentStep().role === 'background') this.recorder.controlLanes.add(laneOf(fitted));
    } else this.recorder.note('read', laneOf(fitted), 'dry run', kubectlSend(fitted, { apply, ...options }));
    const reply = await (apply ? client.apply(fitted, options) : client.create(fitted, options));
    const recording = this.recorder.recordingOf(await this.scopeFor(kindOf(manifest), manifest.metadata.name));
    if (!options.dryRun) await recording?.sees(reply.metadata.resourceVersion ?? '0');
    return reply;
  }

  /** Creates an object, with its watch begun first. */
  async create<T extends KubeObject>(
    given: T,
    options: Pick<SendOptions, 'apply' | 'fieldManager' | 'as' | 'asGroup'> = {},
  ): Promise<Watched<T>> {
    const manifest = await this.named(given, options.apply);
    const kind = kindOf(manifest) as Kind<T>;
    const scope = await this.scopeFor(kind, manifest.metadata.name);
    const recording = await this.recorder.record(scope);
    const { metadata } = await this.send(manifest, options);
    return this.watched(recording, metadata.name ?? '');
  }

  /** An object that something else creates, which need not exist yet. */
  watch<T extends KubeObject>(kind: Kind<T>, name: string): Watched<T> {
    return this.watched(this.recordingOf(kind), name);
  }

  async watchClusterWide<T extends KubeObject>(kind: Kind<T>, name: string): Promise<Watched<T>> {
    return this.watched(await this.recorder.record({ kind, name }), name);
  }

  all<T extends KubeObject>(kind: Kind<T>, filter?: NoInfer<State<T>>): Collection<T> {
    return new Collection(this.recorder, this.recordingOf(kind), filter);
  }

  events(about: Watched<KubeObject>, reason?: string): Collection<Event> {
    const involvedObject = { kind: about.address.kind.kind, name: about.name };
    return this.all(Event, { involvedObject, ...(reason && { reason }) });
  }

  /** Takes on the clean-up of an object that an operator derived from one of ours. */
  async adopt(object: Watched<KubeObject>): Promise<void> {
    const { uid } = latestOf(object).metadata;
    if (!this.ours) await this.owe({ action: 'delete', address: object.address, uid });
    this.entrusted.set(uid, 'adopted');
  }

  /** Gets leave to change one field of an object. If it is not ours, the field is restored and other runs kept out. */
  async borrow(object: Watched<KubeObject>, path: string[], { warning, effect }: BorrowOptions = {}): Promise<void> {
    if (this.ours) return;
    if (!this.run.allowDisruptive) throw new Unmet(`it would change ${object.label}`, 'Pass --allow-disruptive.');
    if (warning) this.run.say(warning);
    const claim = `kube-relapse-${object.address.kind.kind.toLowerCase()}-${object.name}`;
    const release = { kind: Lease, namespace: this.namespace, name: claim };
    await this.send({ ...Lease, metadata: { name: claim } }).catch(async (error: unknown) => {
      if (!isStatus(error, 409)) throw error;
      const holder = (await this.run.client.find(release))?.metadata.labels?.[runLabel];
      throw new Inconclusive(`${object.label} is held by run ${holder}; if that run is dead, use relapse clean`);
    });
    const before = await this.run.client.get(object.address);
    const { uid } = before.metadata;
    await this.owe({ action: 'restore', address: object.address, uid, path, value: valueAt(before, path), effect });
    if (!this.entrusted.has(uid)) this.entrusted.set(uid, 'borrowed');
  }

  /** The server completes a generateName, unless the name is needed beforehand: by an apply, or by the ledger. */
  private async named<T extends KubeObject>(manifest: T, apply: boolean | undefined): Promise<T> {
    const { name, generateName } = manifest.metadata;
    if (name || !generateName) return manifest;
    if (!apply && this.ours && (await this.run.client.resourceOf(kindOf(manifest))).namespaced) return manifest;
    // As the server does: five characters, in a name of at most 63.
    const generated = generateName.slice(0, 58) + randomBytes(3).toString('hex').slice(1);
    return { ...manifest, metadata: { ...manifest.metadata, name: generated } };
  }

  private async owe(debt: Debt): Promise<void> {
    this.debts.push(await this.run.ledger.write(debt));
  }

  private async oweDeletion(manifest: KubeObject, apply: boolean | undefined): Promise<void> {
    const { name, namespace } = manifest.metadata;
    if (!name) throw new InputError(`${laneOf(manifest)} is outside the check's namespace, so it needs a name.`);
    const address = { kind: kindOf(manifest), namespace, name };
    // Applying would put our label on somebody else's object, and clean-up would then delete it.
    const existing = apply ? await this.run.client.find(address) : undefined;
    if (existing) this.guard(existing, 'other');
    await this.owe({ action: 'delete', address });
  }

  private guard(object: KubeObject, write: WriteKind): void {
    const { namespace, labels, uid } = object.metadata;
    if ((this.ours && namespace === this.namespace) || labels?.[runLabel] === this.run.runId) return;
    const trust = this.entrusted.get(uid);
    if (!trust) throw new InputError(`${laneOf(object)} is not this run's to change; borrow it first.`);
    if (trust === 'borrowed' && write !== 'patch')
      throw new InputError(`${laneOf(object)} is borrowed, so it can only be patched.`);
  }

  private async scopeFor<T extends KubeObject>(kind: Kind<T>, name: string | undefined): Promise<Scope<T>> {
    const { namespaced } = await this.run.client.resourceOf(kind);
    return namespaced ? { kind, namespace: this.namespace } : { kind, name };
  }

  private recordingOf<T extends KubeObject>(kind: Kind<T>): Recording<T> {
    const recording = this.recorder.recordingOf({ kind, namespace: this.namespace });
    if (!recording) throw new InputError(`${kind.kind} is not being recorded. Add it to the check's "kinds".`);
    return recording;
  }

  private watched<T extends KubeObject>(recording: Recording<T>, name: string): Watched<T> {
    const { kind, namespace } = recording.scope;
    return new Watched({ kind, namespace, name }, this.recorder, recording, this.run.client, this.guard.bind(this));
  }
}
