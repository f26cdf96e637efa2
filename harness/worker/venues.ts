import { isBuiltInCheck } from '../base/locations.ts';
import { faultsOf, sharersOf, type LoadedCheck } from '../check/check.ts';
import type { Cluster, Spare } from '../check/cluster.ts';
import type { Plan, Task } from './messages.ts';
import { Pace } from './pace/pace.ts';
import { Scheduler } from './scheduler.ts';
import { openSpareControlPlane } from './spare-control-plane.ts';
import { onSpareNode } from './spare-node.ts';
import { Turns, type Claim } from './turns.ts';

/** Where a task runs. Tasks that share a control plane also share its turns and its pace. */
export interface Venue {
  cluster: Promise<Cluster>;
  scheduler: Scheduler;
  firstTurns: Turns;
  secondTurns: Turns;
}

/** The cluster of a run and, if it is our own kind, its spare node and a spare control plane. */
export class Venues {
  private readonly main: Venue;
  private spareControlPlane?: Venue;
  private readonly spareNode?: Venue;

  constructor(
    private readonly plan: Plan,
    private readonly cluster: Cluster,
  ) {
    this.main = this.venueOn(Promise.resolve(cluster));
    const confined = onSpareNode(cluster);
    this.spareNode = confined && { ...this.main, cluster: Promise.resolve(confined) };
  }

  of(check: LoadedCheck, { faultIndex = -1 }: Task): { venue: Venue; claim: Claim } {
    const spare = this.spareOf(check);
    const venue = (spare === 'node' ? this.spareNode : spare && this.openControlPlane()) ?? this.main;
    // Nothing says what a user's own check relies on.
    const watchesNodes = !isBuiltInCheck(check.file) || check.needs?.some((need) => need.watchesNodes);
    const sharers = sharersOf(check, faultsOf(check)[faultIndex]);
    return { venue, claim: { sharers, watchesNodes, keepsToSpareNode: venue === this.spareNode } };
  }

  async firstTurnsOver(): Promise<void> {
    await Promise.all([this.main.firstTurns.over(), this.spareControlPlane?.firstTurns.over()]);
  }

  /** A task whose cluster did not start gets no further than its preparation, for which any cluster will do. */
  clusterOf({ cluster }: Venue): Promise<Cluster> {
    return cluster.catch(() => this.cluster);
  }

  async close(): Promise<void> {
    const venues = [this.main, this.spareNode, this.spareControlPlane].filter((venue) => venue !== undefined);
    await Promise.all(venues.map(async (venue) => (await this.clusterOf(venue)).close()));
  }

  private spareOf(check: LoadedCheck): Spare | undefined {
    const { hasSetUp } = this.plan;
    const spare = this.cluster.run.target.provider === 'kind' ? check.spare : undefined;
    // A pass must speak of the cluster as the user set it up, unless the check can run nowhere else.
    return spare === 'control plane' && hasSetUp && !check.needs?.some((need) => need.spare) ? undefined : spare;
  }

  private venueOn(cluster: Promise<Cluster>): Venue {
    // Each task reports a failure to start as its own.
    cluster.catch(() => undefined);
    const scheduler = new Scheduler(new Pace(this.plan.parallel));
    return { cluster, scheduler, firstTurns: new Turns(), secondTurns: new Turns() };
  }

  private openControlPlane(): Venue {
    if (this.spareControlPlane) return this.spareControlPlane;
    const venue = (this.spareControlPlane = this.venueOn(openSpareControlPlane(this.cluster)));
    // Even idle it costs the other checks processor time, and another run on this cluster may be waiting for it.
    const closeWhenOver = async (): Promise<void> => {
      const cluster = await venue.cluster;
      await venue.firstTurns.over();
      await venue.secondTurns.over();
      await cluster.close();
    };
    closeWhenOver().catch(() => undefined);
    return venue;
  }
}
