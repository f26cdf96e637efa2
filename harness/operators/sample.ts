import { isDeepStrictEqual } from 'node:util';
import mergePatch from 'json-merge-patch';
import type { Scene } from '../check/scene.ts';
import { Inconclusive, Unmet } from '../judge/outcomes.ts';
import { aside } from '../judge/step-context.ts';
import { ApiError, isStatus } from '../kube/errors.ts';
import { CustomResourceDefinition, Event, kindOf, Pod, type CustomObject } from '../kube/kinds.ts';
import { runLabel } from '../kube/labels.ts';
import type { KubeObject } from '../kube/objects.ts';
import { laneOf } from '../observe/recorder.ts';
import { condition, matches, type Pattern } from '../observe/states.ts';
import { latestOf, valuesOf } from '../observe/subject.ts';
import { valueAt } from '../sandbox/ledger.ts';
import type { Place } from '../sandbox/place.ts';
import type { Watched } from '../sandbox/watched.ts';
import { changesFrom, edited, editsIn, type Change, type Schema } from './changes.ts';
import type { Description } from './description.ts';

const readyTypes = ['Ready', 'Available'];

/** The one object that an audit gives the operator to work on, and the writes that can be made to it. */
export class Sample {
  /** One that is already there is a singleton, which is changed and restored, and never deleted. */
  singleton = false;
  private watched?: Watched<CustomObject>;
  private original?: CustomObject;
  private borrowed = false;
  private readonly metadataPaths: string[][] = [];

  private constructor(
    private readonly scene: Scene,
    private readonly description: Description,
    readonly place: Place,
    private readonly manifest: KubeObject,
    /** Words that no object of anybody else's has. */
    private readonly marks: string[],
  ) {}

  static async of(scene: Scene, description: Description): Promise<Sample> {
    const { client, run } = scene.cluster;
    const manifest = structuredClone(description.sample);
    const [kind, { name = '', namespace = scene.namespace }] = [kindOf(manifest), manifest.metadata];
    const place = await scene.place.visit(namespace, [Pod, Event]);
    const sample = new Sample(scene, description, place, manifest, [scene.namespace]);
    const found = name && (await client.find({ kind, namespace, name }));
    if (found && (found.metadata.deletionTimestamp || found.metadata.labels?.[runLabel])) {
      const remedy = 'Wait until it has gone, or if a run was killed, use relapse clean.';
      throw new Inconclusive(`${laneOf(found)} is being deleted, or was left by a run`, { remedy });
    }
    if (found) {
      const { namespaced } = await client.resourceOf(kind);
      if (namespaced) await place.record([kind]);
      sample.singleton = true;
      sample.watched = (
        namespaced ? place.watch(kind, name) : await place.watchClusterWide(kind, name)
      ) as Watched<CustomObject>;
    } else if (run.target.provider === 'existing' || !name) {
      const unique = {
        ...manifest,
        metadata: { ...manifest.metadata, generateName: undefined, name: scene.uniqueName('sample') },
      };
      // Some operators allow only one name.
      if (!name || !(await refusalOf(() => place.send(unique, { dryRun: true })))) {
        manifest.metadata = unique.metadata;
        sample.marks.push(unique.metadata.name);
      }
    }
    return sample;
  }

  get object(): Watched<CustomObject> {
    if (!this.watched) throw new Error('the sample has not been created');
    return this.watched;
  }

  get latest(): CustomObject {
    return latestOf(this.object);
  }

  get wasCreated(): boolean {
    return !this.singleton && this.watched !== undefined;
  }

  get isChanged(): boolean {
    return this.original !== undefined && !isDeepStrictEqual(this.original.spec, this.latest.spec);
  }

  get exists(): boolean {
    return this.watched?.samples().at(-1) !== undefined;
  }

  is({ kind, metadata }: Pick<KubeObject, 'kind'> & { metadata: { name?: string; namespace?: string } }): boolean {
    return (
      kind === this.manifest.kind &&
      metadata.name === this.manifest.metadata.name &&
      (metadata.namespace ?? this.place.namespace) === this.place.namespace
    );
  }

  isNamedIn(metadata: object): boolean {
    const text = JSON.stringify(metadata);
    const uids = this.watched ? valuesOf(this.watched).map((one) => one.metadata.uid ?? '') : [];
    return [...this.marks, ...uids].some((mark) => text.includes(mark));
  }

  /** What its status says. One with no such condition or phase says nothing. */
  get saysReady(): boolean | undefined {
    const { latest } = this;
    if (this.description.ready) return matches(latest, this.description.ready as Pattern<CustomObject>);
    const { conditions, phase } = latest.status ?? {};
    const type = readyTypes.find(
      (one) => Array.isArray(conditions) && conditions.some((entry: { type?: string }) => entry.type === one),
    );
    if (type) return matches<CustomObject>(latest, condition(type) as Pattern<CustomObject>);
    return phase === 'Ready' || undefined;
  }

  /** Each of these three resolves to the server's refusal, if there is one. */
  create(): Promise<ApiError | undefined> {
    this.original = undefined;
    return refusalOf(async () => (this.watched = (await this.place.create(this.manifest)) as Watched<CustomObject>));
  }

  async change(change: Change): Promise<ApiError | undefined> {
    if (this.singleton && !this.borrowed) {
      const warning = `Changing the spec of ${this.object.label}, which was there before the run. It is restored afterwards.`;
      await this.place.borrow(this.object, ['spec'], { warning });
      this.borrowed = true;
    }
    const patch = this.patchFor(change);
    // A refusal is no part of the story, so it is kept out of the record and of repeat.sh.
    return (await refusalOf(() => this.dryRun(patch))) ?? refusalOf(() => this.object.patch(patch));
  }

  /** Not if the server would only put a default back. Whether it is refused is for `change` to find. */
  async wouldChange(change: Change): Promise<boolean> {
    let reply: CustomObject | undefined;
    await refusalOf(async () => (reply = await this.dryRun(this.patchFor(change))));
    return !reply || !isDeepStrictEqual(this.settable(reply), this.settable(this.latest));
  }

  delete(): Promise<ApiError | undefined> {
    return refusalOf(() => this.object.delete());
  }

  /** The listed changes, then those from its CRD's schema. */
  async possibleChanges(): Promise<{ listed: Change[]; ofSchema: Change[] }> {
    const { client, run } = this.scene.cluster;
    const listed = this.description.changes.map((patch) => editsIn(patch));
    if (this.singleton && listed.flat().some(({ path }) => path[0] !== 'spec'))
      throw new Unmet(
        'a listed change is outside the spec of a singleton, which could not be restored',
        'List changes of its spec only.',
      );
    // Nobody has looked at those, and they may weaken or stop something that is in use.
    if (this.singleton && run.target.provider === 'existing') return { listed, ofSchema: [] };
    const { group, version, plural } = await client.resourceOf(kindOf(this.manifest));
    const crd = await client.find({ kind: CustomResourceDefinition, name: `${plural}.${group || 'core'}` });
    const schema = crd?.spec.versions.find(({ name }) => name === version)?.schema?.openAPIV3Schema as
      Schema | undefined;
    return { listed, ofSchema: changesFrom(schema?.properties?.spec ?? {}, this.latest.spec) };
  }

  /** A change is always of the sample as it was first, so it also undoes the one before. */
  private patchFor(change: Change): unknown {
    this.original ??= this.latest;
    this.metadataPaths.push(...change.map(({ path }) => path).filter(([first]) => first === 'metadata'));
    return mergePatch.generate(this.settable(this.latest), this.settable(edited(this.original, change))) ?? {};
  }

  /** The operator may have labels and annotations of its own on it, so only those that a change has set are touched. */
  private settable({ metadata, status: _, ...rest }: CustomObject): object {
    return edited(
      rest,
      this.metadataPaths.map((path) => ({ path, value: valueAt({ metadata }, path) })),
    );
  }

  private dryRun(patch: unknown): Promise<CustomObject> {
    return this.scene.cluster.client.patch(this.object.address, patch, { dryRun: true });
  }
}

/** An operator's own webhook may refuse any write, or be down with it. That is expected here, so the judge is not told. */
async function refusalOf(write: () => Promise<unknown>): Promise<ApiError | undefined> {
  try {
    await aside(write);
    return undefined;
  } catch (error) {
    if (isStatus(error, 400, 403, 409, 422, 500)) return error;
    throw error;
  }
}
