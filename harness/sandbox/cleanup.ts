import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../base/errors.ts';
import type { KubeClient } from '../kube/client.ts';
import { CSIDriver, Namespace, PersistentVolume, Pod } from '../kube/kinds.ts';
import { runLabel, runNamespace, sharedLabel } from '../kube/labels.ts';
import type { Kind, KubeObject } from '../kube/objects.ts';
import { ignoringAbsence, Ledger, type LedgerEntry } from './ledger.ts';
import { Patience } from './patience.ts';
import { deleteNamespace, isForeign, release } from './vacate.ts';

type Namespaces = 'checks' | 'all';

const pollMs = 400;

/** The namespace controller starts after 5 s, and a kubelet needs a few more. Past this, finalizers are removed. */
const forceAfterMs = 30_000;

/** What survives that for as long again is not going to go. */
const giveUpAfterMs = 60_000;

/**
 * Having seen a pod, the namespace controller sleeps for half of its grace period, even if the pod goes at once. A
 * change to the namespace wakes it, so one that takes longer than this gets a new annotation this often.
 */
const nudgeMs = 10_000;
const nudgeAnnotation = 'kube-relapse.io/nudge';

/** Kubernetes' default. A kubelet that sits out a longer grace period would hold a namespace for minutes. */
const usualGraceSeconds = 30;

function deletes({ kind }: Kind, { debt }: LedgerEntry): boolean {
  return debt.action === 'delete' && debt.address.kind.kind === kind;
}

/** Removes all that a run left in a cluster, and restores what it changed, from what the cluster itself records. */
export class Cleanup {
  private readonly ledger: Ledger;
  private readonly scale: number;
  private readonly patience: Patience;
  private readonly problems = new Map<string, string>();

  constructor(
    private readonly client: KubeClient,
    private readonly runId: string,
    timeoutScale = 1,
  ) {
    // A factor below 1 is for failing fast, and a cluster deletes nothing sooner for it.
    this.scale = Math.max(1, timeoutScale);
    this.patience = new Patience(this.scale);
    this.ledger = new Ledger(client, runId, timeoutScale);
  }

  /**
   * Resolves to a description of each thing that is left. With `hurry`, once nothing outside the run's namespaces
   * is left and no pod is stuck, they finish terminating by themselves.
   */
  async run({ hurry = false }: { hurry?: boolean } = {}): Promise<string[]> {
    const unrestored: string[] = [];
    try {
      const entries = await this.patience.outlast(() => this.ledger.entries());
      unrestored.push(...(await this.settle(entries.filter((entry) => !deletes(CSIDriver, entry)))));
      const lingering = await this.patience.outlast(async () => {
        await this.settleDrivers(entries);
        return Promise.all(entries.map(({ debt }) => this.ledger.outstanding(debt)));
      });
      if (!hurry || unrestored.length > 0 || lingering.some((object) => object !== undefined)) {
        const left = [...unrestored, ...(await this.untilGone('checks', entries))];
        // A later `clean` needs the ledger.
        if (left.length > 0) return [...left, `Namespace/${runNamespace(this.runId)}: kept for its ledger`];
      }
      if (hurry && (await this.letGo())) return [];
      return await this.untilGone('all', []);
    } catch (error) {
      return [...unrestored, `all that carries the label ${runLabel}=${this.runId}: ${messageOf(error)}`];
    }
  }

  /** Resolves to the changes that could not be undone. A deletion that fails is tried again while waiting. */
  private async settle(entries: LedgerEntry[]): Promise<string[]> {
    const unrestored: string[] = [];
    for (const entry of entries) {
      const { action, address } = entry.debt;
      const label = `${address.kind.kind}/${address.name}`;
      const settle = (): Promise<void> => this.ledger.settle(entry);
      await (action === 'restore' ? this.patience.outlast(settle) : settle()).catch((error: unknown) => {
        if (action === 'restore') unrestored.push(`${label} is not restored: ${messageOf(error)}`);
        else this.problems.set(label, messageOf(error));
      });
    }
    return unrestored;
  }

  /**
   * A CSIDriver goes only after the volumes. Without it, the cluster takes a pod's volume for one that needs attaching,
   * and makes a VolumeAttachment that outlives the run by minutes.
   */
  private async settleDrivers(entries: LedgerEntry[]): Promise<void> {
    const drivers = entries.filter((entry) => deletes(CSIDriver, entry));
    if (drivers.length === 0) return;
    const volumes = entries.filter((entry) => deletes(PersistentVolume, entry));
    const found = await Promise.all(volumes.map(({ debt }) => this.ledger.outstanding(debt)));
    if (found.every((volume) => volume === undefined)) await this.settle(drivers);
  }

  /** Starts deleting every namespace, and resolves to whether they can be trusted to go without being watched. */
  private async letGo(): Promise<boolean> {
    const namespaces = await this.patience.outlast(() => this.deleteNamespaces('all'));
    const looks = await Promise.allSettled(namespaces.map((namespace) => this.freePods(namespace)));
    return (
      namespaces.every(({ metadata }) => !this.problems.has(`Namespace/${metadata.name}`)) &&
      looks.every((look) => look.status === 'fulfilled' && !look.value.stuck)
    );
  }

  /** Removes at once the pods that are stuck, and those that could be, since nobody will be watching them. */
  private async freePods({ metadata: { name: namespace = '' } }: Namespace): Promise<{ stuck: boolean }> {
    const pods = await this.client.list({ kind: Pod, namespace });
    const isStuck = ({ metadata: { deletionTimestamp } }: Pod): boolean =>
      deletionTimestamp !== undefined && this.client.now() - Date.parse(deletionTimestamp) > forceAfterMs * this.scale;
    const risky = pods.filter(
      (pod) =>
        isStuck(pod) ||
        pod.metadata.finalizers?.some(isForeign) === true ||
        (pod.spec?.terminationGracePeriodSeconds ?? 0) > usualGraceSeconds,
    );
    for (const pod of risky) {
      const { name = '', uid } = pod.metadata;
      await release(this.client, pod, 'foreign');
      await ignoringAbsence(this.client.delete({ kind: Pod, namespace, name }, { uid, gracePeriodSeconds: 0 }));
    }
    if (risky.length > 0) await this.nudge(namespace, 'pods freed');
    return { stuck: pods.some(isStuck) };
  }

  private async untilGone(which: Namespaces, entries: LedgerEntry[]): Promise<string[]> {
    const now = (): number => Date.now() - this.patience.lostMs;
    const began = now();
    let owed = entries.filter(({ debt }) => debt.action === 'delete');
    let forced = false;
    for (;;) {
      const { namespaces, found } = await this.patience.outlast(async () => {
        const namespaces = await this.deleteNamespaces(which);
        await this.settleDrivers(owed);
        return { namespaces, found: await Promise.all(owed.map(({ debt }) => this.ledger.outstanding(debt))) };
      });
      const undeleted = owed.filter((_, index) => found[index] && !found[index].metadata.deletionTimestamp);
      owed = owed.filter((_, index) => found[index]);
      const objects = found.filter((object) => object !== undefined);
      const waited = now() - began;
      if (namespaces.length + objects.length === 0) return [];
      if (forced && waited > giveUpAfterMs * this.scale) {
        return [...namespaces, ...objects].map((object) => this.describe(object));
      }

      const force = waited > forceAfterMs * this.scale;
      const beat = Math.floor(waited / nudgeMs);
      const drowsy = namespaces.filter(
        ({ metadata }) => beat > 0 && metadata.annotations?.[nudgeAnnotation] !== String(beat),
      );
      const pushes = [
        this.settle(undeleted.filter((entry) => !deletes(CSIDriver, entry))),
        ...namespaces.map((namespace) => this.unblock(namespace, force)),
        ...drowsy.map(({ metadata }) => this.nudge(metadata.name ?? '', String(beat))),
        ...(force ? objects.map((object) => release(this.client, object, 'all')) : []),
      ];
      // A push that fails is tried again in the next round, and what it leaves is listed in the end.
      await Promise.allSettled(pushes);
      forced = force;
      await sleep(pollMs);
    }
  }

  private nudge(name: string, value: string): Promise<void> {
    const patch = { metadata: { annotations: { [nudgeAnnotation]: value } } };
    return ignoringAbsence(this.client.patch({ kind: Namespace, name }, patch));
  }

  private async deleteNamespaces(which: Namespaces): Promise<Namespace[]> {
    const labelled = await this.client.list({ kind: Namespace, labelSelector: `${runLabel}=${this.runId}` });
    const namespaces = labelled.filter(({ metadata }) => which === 'all' || !metadata.labels?.[sharedLabel]);
    const untouched = namespaces.filter(({ metadata }) => !metadata.deletionTimestamp);
    await Promise.all(
      untouched.map(({ metadata: { name = '' } }) =>
        deleteNamespace(this.client, name).catch((error: unknown) =>
          this.problems.set(`Namespace/${name}`, messageOf(error)),
        ),
      ),
    );
    return namespaces;
  }

  private async unblock({ metadata, status }: Namespace, force: boolean): Promise<void> {
    const conditions = status?.conditions ?? [];
    if (conditions.length === 0 && !force) return;
    for (const kind of await this.kindsHoldingUp(conditions)) {
      const scope = { kind, namespace: metadata.name };
      for (const object of await this.client.list(scope)) await release(this.client, object, force ? 'all' : 'foreign');
      if (force) await this.client.deleteAll(scope, { gracePeriodSeconds: 0 });
    }
  }

  /**
   * A terminating namespace's conditions name the resources that hold it up, so only those are listed. Pods are the
   * exception: where the controller deletes them first, as 1.34 does, it reports no content left while it waits for them.
   */
  private async kindsHoldingUp(conditions: { type: string; message?: string }[]): Promise<Kind[]> {
    const remaining = conditions.find(({ type }) => type === 'NamespaceContentRemaining')?.message ?? '';
    const named = await Promise.all(
      [...remaining.matchAll(/([\w-]+)\.([\w.-]*) has \d+/g)]
        .filter(([, plural, group]) => plural !== 'pods' || group !== '')
        .map(([, plural = '', group = '']) => this.client.kindOfResource(plural, group)),
    );
    return [Pod, ...named.filter((kind) => kind !== undefined)];
  }

  private describe(object: KubeObject): string {
    const { name, namespace, finalizers } = object.metadata;
    const label = `${object.kind}/${name}`;
    const conditions = object.kind === Namespace.kind ? ((object as Namespace).status?.conditions ?? []) : [];
    const causes = [
      this.problems.get(label),
      finalizers && `held by ${finalizers.join(', ')}`,
      ...conditions.filter(({ status }) => status === 'True').map(({ message }) => message),
    ].filter((cause) => cause !== undefined);
    return `${label}${namespace ? ` in ${namespace}` : ''}: ${causes.join('; ') || 'still terminating'}`;
  }
}

export async function runsWithLeftovers(client: KubeClient): Promise<string[]> {
  const namespaces = await client.list({ kind: Namespace, labelSelector: runLabel });
  return [...new Set(namespaces.map(({ metadata }) => metadata.labels?.[runLabel] ?? ''))];
}
