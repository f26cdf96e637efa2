import {
  atLeast,
  Event,
  eventually,
  expect,
  fault,
  Inconclusive,
  never,
  PersistentVolumeClaim,
  phase,
  Pod,
  state,
  timeouts,
  type CheckMetadata,
  type Collection,
  type Control,
  type Overrides,
  type KnownBug,
  type Scene,
  type Series,
  type Watched,
} from 'kube-relapse';
import { conflictMetric, hiddenMetrics, warningController, workDoneMetric } from './controller.ts';
import { bindClaim, claimVolume, labelledVolumes } from './storage.ts';

/** What the checks of this area have in common. On OpenShift, a level of the pod's own choosing takes an SCC. */
export const onASharedVolume = {
  fixtures: ['selinux/shared-volume.yaml'],
  needs: [warningController, labelledVolumes],
  podSecurity: 'baseline',
} satisfies Partial<CheckMetadata>;

export const noEvent = 'neither pod gets a conflict event';
export const noSeries = 'the metric has no series for the pods';
const bothEvents = 'both pods get a conflict event';
const series = 'the metric has a series for the pods';

/** `after` names the step that finishes the first pod. */
export function finishedPodsConflict(breaks: string[], after: string): KnownBug {
  return {
    bug: 'kubernetes#135628',
    breaks,
    twin: 'selinux/deleted-pod-does-not-conflict',
    lookalike: fault({
      name: 'a third pod conflicts',
      breaks,
      shows: /testpod-c3/,
      after,
      inject: (scene) => new SharedVolume(scene).thirdPod(),
    }),
  };
}

/** In a container, the controller takes SELinux to be off and reports nothing. */
export const silentController: KnownBug = { bug: 'kubernetes#130036', breaks: [bothEvents, series] };

export const unlabelledPodsIgnored: KnownBug = { bug: 'kubernetes#133424', breaks: [bothEvents, series] };

interface Variation {
  /** A shell script to run instead of the fixture's command. */
  script?: string;
  spec?: Overrides<Pod>['spec'];
}

/** The report's two pods on one volume, and the ways to judge whether they conflict. */
export class SharedVolume {
  private readonly conflictEvents: Collection<Event>;
  private controlPair?: Promise<unknown>;

  constructor(private readonly scene: Scene) {
    this.conflictEvents = this.eventsOf('testpod');
  }

  static async claim(scene: Scene): Promise<SharedVolume> {
    await scene.given('a claim on a CSI volume', () => claimVolume(scene, 'myclaim'));
    return new SharedVolume(scene);
  }

  /** For pods that are never scheduled, and so would never set off a class that waits for its first consumer. */
  bind(): Promise<void> {
    return bindClaim(this.scene, 'myclaim');
  }

  firstPod(variation?: Variation): Promise<Watched<Pod>> {
    return this.pod('testpod-c1', variation);
  }

  secondPod(variation?: Variation): Promise<Watched<Pod>> {
    return this.pod('testpod-c2', variation);
  }

  /** For a conflict that is not the reported one. It is there once the controller has spoken of it. */
  async thirdPod(): Promise<void> {
    const securityContext = { seLinuxOptions: { level: 's0:c5,c6' } };
    await this.pod('testpod-c2', { spec: { securityContext } }, 'testpod-c3');
    await eventually(this.eventsOf('testpod-c3'), atLeast<Event>(1));
  }

  async untilConflicting(): Promise<void> {
    await eventually(this.conflictEvents, atLeast<Event>(2), { patience: timeouts.operator });
  }

  async verifyConflict(): Promise<void> {
    const { verify, read } = this.scene;
    const control: Control = () => (this.hasMetrics ? this.controllerDoesSomeWork() : this.controlPairConflicts());
    await this.scene.given('the claim is bound, as the controller passes over any other', () =>
      eventually(this.scene.watch(PersistentVolumeClaim, 'myclaim'), phase('Bound')),
    );
    const pods = ['testpod-c1', 'testpod-c2'];
    const nameBoth = state('one for each pod', (events: Event[]) =>
      pods.every((name) => events.some(({ involvedObject }) => involvedObject.name === name)),
    );
    const signature = (): boolean => this.conflictEvents.everyMember.length === 0;
    await verify(bothEvents, () => eventually(this.conflictEvents, nameBoth, { control }), { signature });
    if (!this.hasMetrics) return this.scene.leaveUnjudged(series, hiddenMetrics);
    const count = read('conflict series', async () => this.seriesOf('testpod', await this.scrape()).length);
    await verify(
      series,
      () =>
        eventually(
          count,
          state('at least one', (found: number) => found > 0),
          { control },
        ),
      { signature },
    );
  }

  async verifyNoEvent(): Promise<void> {
    const control: Control = () => this.controlPairConflicts();
    await this.scene.verify(
      noEvent,
      () =>
        never(
          this.conflictEvents,
          state('raised', (events: Event[]) => events.length > 0),
          { control },
        ),
      {
        signature: () =>
          this.isTheFinishedPodsConflict(
            this.conflictEvents.everyMember.map(({ involvedObject, message }) => `${involvedObject.name} ${message}`),
          ),
      },
    );
  }

  async verifyNoSeries(): Promise<void> {
    const { given, verify } = this.scene;
    if (!this.hasMetrics) return this.scene.leaveUnjudged(noSeries, hiddenMetrics);
    let conflicts: string[] = [];
    const judge = async (): Promise<void> => {
      await given('a live pair conflicts on another volume', () => this.controlPairConflicts());
      const scraped = await this.scrape();
      if (this.seriesOf('control', scraped).length === 0)
        throw new Inconclusive("the control's series is not in the scrape");
      conflicts = this.seriesOf('testpod', scraped);
      expect(conflicts, 'conflict series').toEqual([]);
    };
    await verify(noSeries, judge, { signature: () => this.isTheFinishedPodsConflict(conflicts) });
  }

  private get hasMetrics(): boolean {
    return this.scene.use(warningController).metrics !== undefined;
  }

  private pod(fixture: string, { script, spec }: Variation = {}, name: string = fixture): Promise<Watched<Pod>> {
    const pod = this.scene.manifest(Pod, fixture, { metadata: { name }, spec });
    for (const container of script ? (pod.spec?.containers ?? []) : []) container.command = ['sh', '-c', script ?? ''];
    return this.scene.place.create(pod);
  }

  /** The controller has one queue, so a conflict between pods made after ours also shows that it is done with ours. */
  async controlPairConflicts(): Promise<void> {
    await (this.controlPair ??= this.createControlPair());
  }

  private async createControlPair(): Promise<void> {
    await claimVolume(this.scene, 'control');
    const volumes = [{ name: 'vol', persistentVolumeClaim: { claimName: 'control' } }];
    await this.pod('testpod-c1', { script: 'exec sleep 600', spec: { volumes } }, 'control-c1');
    await this.pod('testpod-c2', { spec: { volumes } }, 'control-c2');
    await eventually(this.eventsOf('control'), atLeast<Event>(2), { patience: timeouts.operator });
  }

  private async controllerDoesSomeWork(): Promise<void> {
    const { read, uniqueName } = this.scene;
    const workDone = read(
      'work done',
      async () => (await this.scrape()).find(({ name }) => name === workDoneMetric)?.value ?? 0,
    );
    const before = await workDone.now();
    await this.pod(
      'testpod-c1',
      { spec: { schedulerName: 'nobody', volumes: [{ name: 'vol', emptyDir: {} }] } },
      uniqueName('other'),
    );
    await eventually(
      workDone,
      state(`more than ${before}`, (count: number) => count > before),
    );
  }

  private eventsOf(prefix: string): Collection<Event> {
    const isConflict = ({ reason, involvedObject }: Event): boolean =>
      reason === 'SELinuxLabelConflict' && involvedObject.name?.startsWith(prefix) === true;
    return this.scene.all(Event, state(`SELinuxLabelConflict of ${prefix}-*`, isConflict));
  }

  private async scrape(): Promise<Series[]> {
    const { use, attach, namespace } = this.scene;
    const all = (await use(warningController).metrics?.()) ?? [];
    const ours = all.filter(({ name, labels }) => name !== conflictMetric || labels.pod1_namespace === namespace);
    attach('metrics.txt', ours.map(({ line }) => `${line}\n`).join(''));
    return ours;
  }

  private seriesOf(prefix: string, scraped: Series[]): string[] {
    return scraped
      .filter(({ labels }) => labels.pod1_name?.startsWith(prefix))
      .map(({ labels }) => `${labels.pod1_name} against ${labels.pod2_name}`)
      .toSorted();
  }

  /** The reported bug: there are conflicts, and each sets the finished first pod against the second. */
  private isTheFinishedPodsConflict(conflicts: string[]): boolean {
    const first = this.scene.watch(Pod, 'testpod-c1');
    const isOfThePair = (text: string): boolean =>
      [...new Set(text.match(/testpod-c\d/g))].toSorted().join() === 'testpod-c1,testpod-c2';
    const finished = ['Succeeded', 'Failed'].some((name) => first.is({ status: { phase: name } }));
    return finished && conflicts.length > 0 && conflicts.every(isOfThePair);
  }
}
