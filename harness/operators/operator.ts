import type { Scene } from '../check/scene.ts';
import { eventually } from '../judge/eventually.ts';
import { aside } from '../judge/step-context.ts';
import { ownContainers } from '../kube/containers.ts';
import { isStatus } from '../kube/errors.ts';
import { Deployment, Event, Lease, Pod } from '../kube/kinds.ts';
import { Reading } from '../observe/reading.ts';
import { condition, matches } from '../observe/states.ts';
import { latestOf, valuesOf } from '../observe/subject.ts';
import { ignoringAbsence } from '../sandbox/ledger.ts';
import type { Place } from '../sandbox/place.ts';
import type { Watched } from '../sandbox/watched.ts';
import type { Description } from './description.ts';
import { interruptedFromNow } from './interruptions.ts';

/** Go's runtime, and the libraries that recover from a panic and go on. */
const panicLine = /^panic: .*|Observed a panic.*|panic: .* \[recovered\]/gm;

/** The operator's own pods: whether they were interrupted, and the way to stop and start them. */
export class Operator {
  private replicas?: number;
  private leases: Lease[] = [];
  isStopped = false;

  private constructor(
    private readonly scene: Scene,
    readonly place: Place,
    private readonly deployment: Watched<Deployment>,
  ) {}

  static async find(scene: Scene, { name, deployment }: Description): Promise<Operator> {
    const place = await scene.place.visit(deployment.namespace, [Deployment, Pod, Lease, Event]);
    const operator = new Operator(scene, place, place.watch(Deployment, deployment.name));
    scene.judging(`${name} (${operator.template?.containers[0]?.image})`);
    await operator.until('has a ready pod', () => operator.isReady);
    return operator;
  }

  get user(): string {
    return `system:serviceaccount:${this.place.namespace}:${this.template?.serviceAccountName || 'default'}`;
  }

  /** What it resolves to says how the operator has been interrupted since, if it has. */
  async watchFromNow(): Promise<() => Promise<string | undefined>> {
    const watched = this.pods.map(({ metadata }) => this.place.watch(Pod, metadata.name ?? ''));
    const states = watched.map((pod) => ({ pod, interrupted: interruptedFromNow(pod) }));
    const sinceTime = new Date(this.scene.cluster.client.now()).toISOString();
    const [held, earlierPanics] = [this.heldLeases, await this.panics(sinceTime)];
    return async () => {
      const stopped = states
        .flatMap(({ pod, interrupted }) => valuesOf(pod).filter((one) => matches(one, interrupted)))
        .at(-1);
      if (stopped) return howItEnded(stopped);
      const lost = held.find(
        (lease) => !this.heldLeases.some(({ spec }) => spec?.holderIdentity === lease.spec?.holderIdentity),
      );
      if (lost) return `lost its Lease ${lost.metadata.name}`;
      const panic = (await this.panics(sinceTime)).at(earlierPanics.length);
      return panic && `panicked (${panic.slice(0, 160)})`;
    };
  }

  /** Its pods get a second to end. */
  async stop(): Promise<void> {
    const { place, deployment, scene } = this;
    if (this.replicas === undefined) await place.borrow(deployment, ['spec', 'replicas']);
    this.replicas ??= latestOf(deployment).spec?.replicas ?? 1;
    this.leases = [...this.leases, ...this.heldLeases];
    this.isStopped = true;
    await deployment.patch({ spec: { replicas: 0 } });
    await this.until('is scaled down', () => this.pods.every(({ metadata }) => metadata.deletionTimestamp));
    const { client } = scene.cluster;
    const remove = (kind: typeof Pod | typeof Lease, name = ''): Promise<void> =>
      aside(() =>
        ignoringAbsence(
          client.delete({ kind: kind as typeof Pod, namespace: place.namespace, name }, { gracePeriodSeconds: 1 }),
        ),
      );
    await Promise.all(this.pods.map(({ metadata }) => remove(Pod, metadata.name)));
    await this.until('has no pod', () => this.pods.length === 0);
    // Nobody is left to hold it, and the next pod would sit out its term, which on OpenShift is over two minutes.
    for (const name of new Set(this.leases.map(({ metadata }) => metadata.name))) await remove(Lease, name);
  }

  async start(): Promise<void> {
    await this.deployment.patch({ spec: { replicas: this.replicas } });
    this.isStopped = false;
    await this.until('runs, and leads', () => this.isReady && (this.leases.length === 0 || this.heldLeases.length > 0));
  }

  /** With a new pod, for which the kubelet has no back-off. */
  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  private get template(): Pod['spec'] {
    return latestOf(this.deployment).spec?.template.spec;
  }

  private get pods(): Pod[] {
    const isOfIt = ({ metadata: { namespace, ownerReferences: [owner] = [], labels = {} } }: Pod): boolean =>
      namespace === this.place.namespace && owner?.name === `${this.deployment.name}-${labels['pod-template-hash']}`;
    return this.place.recorder.current(Pod).filter(isOfIt);
  }

  get isReady(): boolean {
    return (
      this.pods.length > 0 &&
      this.pods.every((pod) => !pod.metadata.deletionTimestamp && matches(pod, condition('Ready')))
    );
  }

  /** A holder's name begins with that of its host, which is the pod. */
  private get heldLeases(): Lease[] {
    const names = this.pods.map(({ metadata }) => metadata.name ?? '');
    return this.place.recorder
      .current(Lease)
      .filter(({ spec }) => names.some((name) => spec?.holderIdentity?.startsWith(name)));
  }

  private async panics(sinceTime: string): Promise<string[]> {
    const { client } = this.scene.cluster;
    const logs = this.pods.flatMap(({ metadata, spec }) =>
      // A container that has just ended has no log to give, and shows in its pod's status.
      (spec?.containers ?? []).map(({ name: container }) =>
        client
          .logs(this.place.namespace, metadata.name ?? '', { container, sinceTime })
          .catch((error: unknown) => (isStatus(error, 400, 404) ? '' : Promise.reject(error))),
      ),
    );
    return (await Promise.all(logs)).join('\n').match(panicLine) ?? [];
  }

  private async until(what: string, test: () => boolean): Promise<void> {
    await eventually(new Reading(`the operator ${what}`, this.place.recorder, async () => test()), true);
  }
}

function howItEnded(pod: Pod): string {
  const ends = ownContainers(pod).flatMap(({ state, lastState }) => state?.terminated ?? lastState?.terminated ?? []);
  return ends[0]
    ? `exited with code ${ends[0].exitCode}${ends[0].reason === 'OOMKilled' ? ', out of memory' : ''}`
    : 'lost its pod';
}
