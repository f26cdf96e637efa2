import type { Scene } from '../check/scene.ts';
import { ownerReference } from '../check/controls.ts';
import { messageOf } from '../base/errors.ts';
import { Inconclusive, Unmet } from '../judge/outcomes.ts';
import { aside } from '../judge/step-context.ts';
import type { ApiError } from '../kube/errors.ts';
import { ConfigMap, type CustomObject } from '../kube/kinds.ts';
import type { KubeObject } from '../kube/objects.ts';
import { timeouts } from '../observe/timeouts.ts';
import { Activity, idleMs, quietMs } from './activity.ts';
import type { Change } from './changes.ts';
import { addressOf, Children } from './children.ts';
import type { Description } from './description.ts';
import type { Finding } from './findings.ts';
import { installationOf, type Installation } from './installation.ts';
import { Operator } from './operator.ts';
import { OwnWebhook, unreachableWebhook } from './own-webhook.ts';
import { Sample } from './sample.ts';
import { listed, snapshotOf, type Snapshot } from './snapshots.ts';
import { sweep } from './sweep.ts';
import { describeWrite, labelOf, WriteLog, type Write } from './write-log.ts';

/** One check's dealings with one operator: its sample's life, and all that the operator does about it. */
export class Audit {
  readonly activity: Activity;
  readonly children: Children;
  /** What an operator that serves others too has made meanwhile, with no mention of the sample. They are never touched. */
  readonly strangers: Children;
  readonly findings: Finding[] = [];
  private readonly ownWebhook: OwnWebhook;

  private constructor(
    readonly scene: Scene,
    readonly description: Description,
    private readonly installation: Installation,
    readonly operator: Operator,
    readonly sample: Sample,
    log: WriteLog,
  ) {
    this.activity = new Activity(log, scene.place.recorder.stopped, (write) => this.take(write));
    this.children = new Children(scene.cluster.client, sample.singleton, (object) => this.isAboutTheSample(object));
    this.ownWebhook = new OwnWebhook(scene.cluster.client, operator.place);
    this.strangers = new Children(scene.cluster.client, false, () => false);
  }

  static async open(scene: Scene, description: Description): Promise<Audit> {
    const installation = scene.use(installationOf(description));
    if (installation.unswept)
      throw new Inconclusive(`an earlier check could not clear its sample away: ${installation.unswept}`);
    const operator = await Operator.find(scene, description);
    const sample = await Sample.of(scene, description);
    const audit = new Audit(
      scene,
      description,
      installation,
      operator,
      sample,
      await WriteLog.open(scene, operator.user),
    );
    // What it makes for itself as it starts is no child of the sample.
    if (!installation.hasRested) await audit.activity.rest(2 * quietMs);
    installation.hasRested = true;
    await audit.children.begin();
    return audit;
  }

  /** Resolves once the operator has done what a new sample asks. A singleton is put back as it was. */
  async begin(): Promise<void> {
    if (this.sample.singleton) return this.undo();
    await sweep(this);
    const start = this.activity.writes.length;
    await this.createAfresh();
    await this.untilServed(start);
  }

  /** `start` is how many writes there were before the sample was created. */
  async untilServed(start: number): Promise<void> {
    if (!(await this.activity.until('the operator to act', () => this.activity.writes.length > start))) {
      throw new Inconclusive(
        `the operator wrote nothing about ${this.sample.object.label} within ${idleMs / 1000} s, as ${this.operator.user}`,
        {
          remedy: 'If it watches only some namespaces, name one in the sample. Otherwise, read its log.',
          lasting: true,
        },
      );
    }
    await this.untilReady();
  }

  /** After a sweep. */
  async createAfresh(): Promise<void> {
    await Promise.all([this.children.begin(), this.strangers.begin()]);
    await this.create();
  }

  async create(): Promise<void> {
    await this.insist('create', () => this.sample.create());
  }

  /** Resolves to whether the API took it. The operator's own webhook is waited for, as it may be starting again. */
  async change(change: Change): Promise<boolean> {
    return !(await this.whenWebhookAnswers(() => this.sample.change(change)));
  }

  /** Some changes are allowed one way only, and then it takes a new sample. */
  async undo(): Promise<void> {
    if (this.sample.singleton && !this.sample.isChanged) return;
    const undo = (): Promise<ApiError | undefined> => this.sample.change([]);
    let refusal = await undo();
    const down = unreachableWebhook(refusal?.serverMessage);
    if (down) {
      const putBack = await this.ownWebhook.setAside(down);
      refusal = await this.whenWebhookAnswers(undo).finally(putBack);
    }
    if (refusal) await (this.sample.singleton ? this.insist('restore', undo) : this.begin());
    await this.settle();
  }

  /** Waits until the operator has dealt with a change. One that says which generation it has seen gets time to see it. */
  async settle(): Promise<void> {
    const isBehind = ({ metadata, status }: CustomObject): boolean =>
      status?.observedGeneration === (metadata.generation ?? 0) - 1;
    await this.activity.until(
      'the operator to finish',
      (quietForMs) => quietForMs >= (isBehind(this.sample.latest) ? timeouts.statusUpdate : quietMs),
    );
  }

  /** Deletes the sample. What it resolves to waits until the garbage collector has acted on that. */
  async delete(): Promise<() => Promise<void>> {
    const { scene, sample } = this;
    const { client } = scene.cluster;
    await this.children.addDescendants();
    // The collector takes up to a minute to honour a new kind as an owner.
    const metadata = {
      generateName: 'kube-relapse-',
      namespace: sample.place.namespace,
      ownerReferences: [ownerReference(sample.object)],
    };
    const control = addressOf(await aside(() => client.create<ConfigMap>({ ...ConfigMap, metadata })));
    await this.insist('delete', () => sample.delete());
    return async () => {
      if (await this.activity.until('the garbage collector', async () => !(await client.find(control)), timeouts.scene))
        return;
      throw new Inconclusive(`the garbage collector did not remove a ConfigMap that ${sample.object.label} owned`);
    };
  }

  /** The children that are there and not on their way out, but for the kinds that the description says are kept. */
  async livingChildren(): Promise<KubeObject[]> {
    return (await this.children.current()).filter(({ kind, metadata: { deletionTimestamp, finalizers = [] } }) => {
      const isLeaving =
        deletionTimestamp && finalizers.every((one) => /^(batch\.)?kubernetes\.io\/|^foregroundDeletion$/.test(one));
      return !isLeaving && !this.description.keeps.includes(kind);
    });
  }

  async snapshot(objects?: KubeObject[]): Promise<Snapshot> {
    return snapshotOf(objects ?? (await this.livingChildren()), this.sample.latest.metadata.uid ?? '');
  }

  /** Leaves the operator as the next check expects it. Whatever fails here is left to the run's clean-up. */
  async close(): Promise<void> {
    const { log } = this.activity;
    const lines = this.activity.writes.map(
      (write) =>
        `${new Date(write.at).toISOString()} ${describeWrite(write)}${write.refused ? ' (refused)' : ''}${write.idle ? ' (no change)' : ''}\n`,
    );
    this.scene.attach('operator-writes.txt', lines.join(''));
    try {
      await log.order();
      if (this.operator.isStopped) await this.operator.start();
      await (this.sample.singleton ? this.undo() : sweep(this));
    } catch (error) {
      this.installation.unswept = messageOf(error);
      const left = await this.children.current().catch(() => []);
      for (const object of left.filter((one) => this.mayRemove(one))) await this.oweDeletion(object);
    }
  }

  requireOwnSample(because: string): void {
    if (!this.sample.singleton) return;
    throw new Unmet(
      `${this.sample.object.label} was there before the run, and ${because}`,
      'Run it on a cluster that has no such object yet.',
    );
  }

  /** On somebody's cluster, only what surely is the sample's. */
  mayRemove({ metadata }: Pick<Write, 'metadata'>): boolean {
    return (
      !this.sample.singleton &&
      (this.scene.cluster.run.target.provider !== 'existing' || this.sample.isNamedIn(metadata))
    );
  }

  noteSpared(objects: KubeObject[]): void {
    const text = listed(objects.map(labelOf));
    if (!this.installation.left)
      this.scene.cluster.run.say(
        `The ${this.description.name} operator made these, which do not name the sample and so are not removed: ${text}`,
      );
    if (objects.some(({ kind }) => !this.description.keeps.includes(kind))) this.installation.left = text;
  }

  /** What was made for an earlier sample, and is still there, would not be seen to be made for this one. */
  requireNothingLeft(): void {
    if (!this.installation.left) return;
    const remedy = 'See whether they were made for the sample, remove them, and run this check by itself.';
    throw new Inconclusive(`an earlier sample's deletion left ${this.installation.left}`, { remedy, lasting: true });
  }

  private async untilReady(): Promise<void> {
    const { sample, activity, description, installation } = this;
    // Its conditions may be yet to appear.
    if (!description.ready) await activity.rest();
    const start = activity.writes.length;
    if (
      !installation.neverReady &&
      (await activity.until(
        'the sample to be ready',
        () => sample.saysReady !== false,
        description.ready ? timeouts.scene : timeouts.operator,
      ))
    )
      return start === activity.writes.length && !description.ready ? undefined : activity.rest();
    if (description.ready)
      throw new Inconclusive(
        `${sample.object.label} never matched "ready"`,
        { remedy: 'Compare its status with "ready" in the config, and see that its workloads can run.' },
        { expected: JSON.stringify(description.ready), lastSeen: JSON.stringify(sample.latest.status) },
      );
    installation.neverReady = true;
    this.scene.shortcut(
      'The sample never said that it was ready, so it was judged once the operator had stopped writing.',
    );
  }

  async insist(verb: string, write: () => Promise<ApiError | undefined>): Promise<void> {
    const refusal = await this.whenWebhookAnswers(write);
    if (!refusal) return;
    throw new Inconclusive(`the cluster refused to ${verb} the sample: ${refusal.serverMessage}`, {
      remedy: 'Give a sample that the cluster takes. If only one may exist, give it the name of that one.',
    });
  }

  private async whenWebhookAnswers(write: () => Promise<ApiError | undefined>): Promise<ApiError | undefined> {
    let refusal: ApiError | undefined;
    const isAnswered = async (): Promise<boolean> => !unreachableWebhook((refusal = await write())?.serverMessage);
    await this.activity.until('the API to take a write of the sample', isAnswered, timeouts.scene);
    return refusal;
  }

  private async oweDeletion(object: Parameters<typeof addressOf>[0]): Promise<void> {
    const { cluster, place } = this.scene;
    place.debts.push(
      await aside(() =>
        cluster.run.ledger.write({ action: 'delete', address: addressOf(object), uid: object.metadata.uid }),
      ),
    );
  }

  private isAboutTheSample({ metadata }: Pick<Write, 'metadata'>): boolean {
    return !this.installation.shared || this.sample.singleton || this.sample.isNamedIn(metadata);
  }

  private async take(write: Write): Promise<boolean> {
    const { run } = this.scene.cluster;
    if (this.sample.is(write)) return true;
    if (!this.sample.wasCreated && !this.sample.singleton) return false;
    if (!this.isAboutTheSample(write)) {
      this.strangers.note(write);
      return false;
    }
    write.idle ||= !write.refused && (await this.children.isRepeat(write));
    const isNewChild = this.children.note(write);
    // So that clean finds them after a killed run, when the operator may be gone too.
    if (
      isNewChild &&
      run.target.provider === 'existing' &&
      this.mayRemove(write) &&
      write.metadata.namespace !== this.scene.namespace
    )
      await this.oweDeletion(write);
    return true;
  }
}
