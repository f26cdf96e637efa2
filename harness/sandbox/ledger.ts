import { setTimeout as sleep } from 'node:timers/promises';
import type { KubeClient } from '../kube/client.ts';
import { isStatus } from '../kube/errors.ts';
import { ConfigMap } from '../kube/kinds.ts';
import { runLabel, runNamespace } from '../kube/labels.ts';
import type { Address, KubeObject } from '../kube/objects.ts';
import { requireEffect, type TlsEffect } from './effects.ts';

/** Something outside the run's own namespaces that has to be put right afterwards. */
export type Debt =
  /** With a `uid`, an object that an operator derived from ours, which has no label of ours. */
  | { action: 'delete'; address: Address; uid?: string }
  /** `value` is what stood at the path; none means that the field was absent. */
  | { action: 'restore'; address: Address; uid?: string; path: string[]; value?: unknown; effect?: TlsEffect };

export interface LedgerEntry {
  name: string;
  debt: Debt;
}

const ledgerLabel = 'kube-relapse.io/ledger';

/** A restarting operator's webhook refuses writes for a while: ten tries cover half a minute. */
const restoreTries = 10;
const restorePauseMs = 3000;

/** Debts are written down in the cluster before they are incurred, so that `clean` can settle a killed run's. */
export class Ledger {
  private written = 0;

  constructor(
    private readonly client: KubeClient,
    private readonly runId: string,
    private readonly timeoutScale: number = 1,
  ) {}

  async write(debt: Debt): Promise<LedgerEntry> {
    // Sorting by name gives the order of writing.
    const order = `${Date.now()}-${String(this.written++).padStart(5, '0')}`;
    const { metadata } = await this.client.create<ConfigMap>({
      ...ConfigMap,
      metadata: {
        generateName: `ledger-${order}-`,
        namespace: runNamespace(this.runId),
        labels: { [runLabel]: this.runId, [ledgerLabel]: 'debt' },
      },
      data: { debt: JSON.stringify(debt) },
    });
    return { name: metadata.name ?? '', debt };
  }

  /** Newest first, which is the order to settle them in. */
  async entries(): Promise<LedgerEntry[]> {
    const namespace = runNamespace(this.runId);
    const pages = await this.client.list({ kind: ConfigMap, namespace, labelSelector: ledgerLabel });
    return pages
      .map(({ metadata, data }) => ({ name: metadata.name ?? '', debt: JSON.parse(data?.debt ?? '') as Debt }))
      .toSorted((one, other) => other.name.localeCompare(one.name));
  }

  /** The object that a debt is about, if it is still there and is still the one that was meant. */
  async outstanding({ address, uid }: Debt): Promise<KubeObject | undefined> {
    const object = await this.client.find(address);
    const meant = uid ? object?.metadata.uid === uid : object?.metadata.labels?.[runLabel] === this.runId;
    return meant ? object : undefined;
  }

  /** A deletion stays in the ledger, since the object may linger; a restoration must not be made twice. */
  async settle({ name, debt }: LedgerEntry): Promise<void> {
    if (debt.action === 'restore') {
      await this.restore(debt);
      if (debt.effect && (await this.outstanding(debt)))
        await requireEffect(this.client, debt.effect, Math.max(1, this.timeoutScale));
      await ignoringAbsence(this.client.delete({ kind: ConfigMap, namespace: runNamespace(this.runId), name }));
      return;
    }
    const object = await this.outstanding(debt);
    if (!object || object.metadata.deletionTimestamp) return;
    const { uid } = object.metadata;
    await ignoringAbsence(this.client.delete(debt.address, { propagationPolicy: 'Background', uid }));
  }

  private async restore(debt: Extract<Debt, { action: 'restore' }>, triesLeft = restoreTries): Promise<void> {
    const object = await this.outstanding(debt);
    if (!object || (debt.value === undefined && valueAt(object, debt.path) === undefined)) return;
    const path = pointerTo(debt.path);
    const operation = debt.value === undefined ? { op: 'remove', path } : { op: 'add', path, value: debt.value };
    try {
      await this.client.patch(debt.address, [operation], { type: 'json' });
    } catch (error) {
      if (triesLeft === 1 || isStatus(error, 401, 403)) throw error;
      await sleep(restorePauseMs);
      await this.restore(debt, triesLeft - 1);
    }
  }
}

export function valueAt(object: unknown, path: string[]): unknown {
  return path.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], object);
}

export function pointerTo(path: string[]): string {
  return path.map((key) => `/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}

export async function ignoringAbsence(request: Promise<unknown>): Promise<void> {
  await request.catch((error: unknown) => {
    if (!isStatus(error, 404)) throw error;
  });
}
