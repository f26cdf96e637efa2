import { messageOf } from '../base/errors.ts';
import { lacksPermission, Unmet } from '../judge/outcomes.ts';
import { remedyForDenial, type Permission } from '../judge/roles.ts';
import { newStep, withinStep } from '../judge/step-context.ts';
import { KubeClient } from '../kube/client.ts';
import { Event, Pod } from '../kube/kinds.ts';
import { runNamespace } from '../kube/labels.ts';
import type { Kind } from '../kube/objects.ts';
import { Recorder } from '../observe/recorder.ts';
import type { KindSettings } from '../provision/kind/settings.ts';
import type { SpareControlPlane } from '../provision/kind/spare-control-plane.ts';
import { openNamespace, untilPodsAreAdmitted, type NamespaceOptions } from '../sandbox/namespaces.ts';
import { Permissions } from '../sandbox/permissions.ts';
import { Place } from '../sandbox/place.ts';
import type { Run } from '../sandbox/run.ts';
import { SharedRestart } from './shared-restart.ts';

/** A control plane that has no nodes, or a node that has no other check's pods. */
export type Spare = 'control plane' | 'node';

/** Something that a check needs of a cluster. It is looked for, and set up, once in a run. */
export interface Need<T = unknown> {
  /** Completes "needs …" in listings. */
  name: string;
  /** Kinds that it works with, and any other permissions that it uses. */
  kinds?: Kind[];
  permissions?: Permission[];
  /** What a kind cluster must be started with to have it. */
  onKind?: KindSettings[];
  /** Finds it by behaviour or discovery, or throws `Unmet`. Also run by `relapse doctor`, so it installs nothing. */
  find(cluster: Cluster): Promise<T>;
  /** Installs what the checks share. */
  setUp?(found: T, cluster: Cluster): Promise<void>;
  /** Names of things that two checks cannot use at once. */
  exclusive?(found: T): string[];
  /** As in a check's metadata, for every check that has this need. */
  alone?: true | string;
  spare?: Spare;
  /** A change to any node would spoil its checks, so no kubelet restarts while they run, not even the spare node's. */
  watchesNodes?: boolean;
  /** No kind cluster has it, so `prove` tries the faults of its checks only on a build of MicroShift. */
  openShiftOnly?: boolean;
}

export function need<T>(definition: Need<T>): Need<T> {
  return definition;
}

/** One count for the process, since a run may have several views of one cluster. */
let namesGiven = 0;

/** The cluster as one run sees it, with what the run's checks share. */
export class Cluster {
  readonly client: KubeClient;
  readonly permissions: Permissions;
  /** The run's own namespace, out of reach of any check's fault. */
  readonly shared: Place;
  private readonly restarts = new Map<Need, SharedRestart>();
  private readonly recorders: Recorder[] = [];
  private readonly found = new Map<Need, Promise<unknown>>();
  private readonly prepared = new Map<Need, Promise<unknown>>();
  private readonly failed = new Set<Need>();

  constructor(
    readonly run: Run,
    /** Its programs, if it is the spare control plane. */
    readonly spare?: SpareControlPlane,
  ) {
    this.client = run.client;
    this.permissions = new Permissions(this.client);
    this.shared = new Place(run, this.newRecorder(), runNamespace(run.runId), { podSecurity: 'restricted' });
    this.shared.recorder.shared = true;
  }

  get isOpenShift(): boolean {
    return this.run.identity.openshift !== undefined;
  }

  /** A short name that no other object of any run has. */
  uniqueName(prefix: string): string {
    return `${prefix}-${this.run.runId}-${(namesGiven += 1)}`;
  }

  /** A further namespace that lasts as long as the run. */
  async newPlace(options: Omit<NamespaceOptions, 'shared'> = {}): Promise<Place> {
    const place = await openNamespace(this.run, this.newRecorder(), this.uniqueName('relapse'), {
      ...options,
      shared: true,
    });
    await Promise.all([untilPodsAreAdmitted(place), place.record([Pod, Event])]);
    return place;
  }

  find<T>(needed: Need<T>): Promise<T> {
    return this.once(this.found, needed, async () => {
      await this.permissions.require(needed.permissions ?? [], needed.kinds);
      return needed.find(this);
    });
  }

  prepare<T>(needed: Need<T>): Promise<T> {
    return this.once(this.prepared, needed, async () => {
      const found = await this.find(needed);
      await needed.setUp?.(found, this);
      return found;
    });
  }

  /** The restart that the running checks with this need share. */
  restartSharedBy(needed: Need): SharedRestart {
    const shared = this.restarts.get(needed) ?? new SharedRestart();
    this.restarts.set(needed, shared);
    return shared;
  }

  /** Has each need that could not be looked for, or set up, tried afresh when it is next asked for. */
  forgetFailures(): void {
    for (const needed of this.failed) {
      this.found.delete(needed);
      this.prepared.delete(needed);
    }
    this.failed.clear();
  }

  async close(): Promise<void> {
    for (const recorder of this.recorders) recorder.stop();
    if (this.spare) this.client.close();
    await this.spare?.close();
  }

  private newRecorder(): Recorder {
    const recorder = new Recorder(this.client, this.run.timeoutScale);
    this.recorders.push(recorder);
    return recorder;
  }

  private once<T>(memory: Map<Need, Promise<unknown>>, needed: Need<T>, work: () => Promise<T>): Promise<T> {
    if (!memory.has(needed)) {
      // In a context of its own: the work belongs to the run, not to the check that asked first.
      const outcome = withinStep(newStep('background'), work).catch(async (error: unknown) => {
        if (lacksPermission(error)) throw new Unmet(messageOf(error), await remedyForDenial(messageOf(error)));
        if (!(error instanceof Unmet)) this.failed.add(needed);
        throw error;
      });
      memory.set(needed, outcome);
    }
    return memory.get(needed) as Promise<T>;
  }
}
