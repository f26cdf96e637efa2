import { isDeepStrictEqual } from 'node:util';
import { withoutSecrets } from '../../fixtures/webhook/witness.ts';
import type { KubeClient } from '../kube/client.ts';
import * as kinds from '../kube/kinds.ts';
import { runLabel } from '../kube/labels.ts';
import type { Address, Kind, KubeObject } from '../kube/objects.ts';
import type { Write } from './write-log.ts';

/** The API server shows these to no webhook, so they are found by who manages their fields. */
const unwitnessed: Kind[] = [
  kinds.ValidatingWebhookConfiguration,
  kinds.MutatingWebhookConfiguration,
  kinds.ValidatingAdmissionPolicy,
  kinds.ValidatingAdmissionPolicyBinding,
];

/** What Kubernetes' own controllers make of an operator's workloads. */
const descendants: Kind[] = [kinds.ReplicaSet, kinds.Job, kinds.ControllerRevision, kinds.EndpointSlice, kinds.Pod];

export function addressOf({
  apiVersion,
  kind,
  metadata,
}: Pick<KubeObject, 'apiVersion' | 'kind'> & Pick<Write, 'metadata'>): Address {
  return { kind: { apiVersion, kind }, namespace: metadata.namespace, name: metadata.name ?? '' };
}

/** The objects that the operator made for the sample. Those of a singleton are older than the check: it is all that it writes. */
export class Children {
  /** By UID. A creation that finds its name taken is admitted too, with a UID that never comes to be. */
  private readonly known = new Map<string, Address>();
  /** As each of a singleton's was before the operator first wrote it. */
  readonly asFound = new Map<string, KubeObject>();
  private readonly managers = new Set<string | undefined>();
  private older = new Set<string | undefined>();

  constructor(
    private readonly client: KubeClient,
    private readonly ofSingleton: boolean,
    private readonly isAboutTheSample: (object: Pick<Write, 'metadata'>) => boolean,
  ) {}

  /** Forgets those of an earlier sample. */
  async begin(): Promise<void> {
    this.known.clear();
    this.older = new Set((await this.listAll(unwitnessed)).map(({ metadata }) => metadata.uid));
  }

  /** Whether a creation found its name taken by an earlier child, as when an operator creates and ignores the conflict. */
  async isRepeat(write: Write): Promise<boolean> {
    const address = addressOf(write);
    if (write.operation !== 'CREATE' || ![...this.known.values()].some((one) => isDeepStrictEqual(one, address)))
      return false;
    return this.known.has((await this.client.find(address))?.metadata.uid ?? '');
  }

  /** Whether this is the first that is heard of a child. */
  note(write: Write): boolean {
    const { operation, metadata, refused, idle, before } = write;
    const { uid, ownerReferences = [] } = metadata;
    if (!uid || refused || idle || this.known.has(uid) || !(operation === 'CREATE' || this.ofSingleton)) return false;
    // Such as a lock, which an operator makes for itself each time that it starts.
    if (ownerReferences.some(({ kind }) => kind === kinds.Pod.kind)) return false;
    for (const { manager } of operation === 'CREATE' ? (metadata.managedFields ?? []) : []) this.managers.add(manager);
    this.known.set(uid, addressOf(write));
    if (before) this.asFound.set(uid, before as KubeObject);
    return operation === 'CREATE';
  }

  /** Those that are there now. A Secret's values are digests. */
  async current(): Promise<KubeObject[]> {
    for (const object of await this.listAll(unwitnessed)) {
      const { uid, labels, managedFields = [] } = object.metadata;
      const isNew = !this.older.has(uid) && !labels?.[runLabel];
      if (isNew && managedFields.some(({ manager }) => this.managers.has(manager)) && this.isAboutTheSample(object))
        this.add(object);
    }
    const addresses = new Map([...this.known.values()].map((address) => [JSON.stringify(address), address]));
    const found = await Promise.all([...addresses.values()].map((address) => this.client.find(address)));
    return found.flatMap((one) =>
      one && this.known.has(one.metadata.uid ?? '') ? [withoutSecrets(one, one.kind)] : [],
    );
  }

  /** Takes in all that descends from them now, since an orphan loses its owner. */
  async addDescendants(): Promise<void> {
    const children = await this.current();
    for (const namespace of new Set(children.flatMap(({ metadata }) => metadata.namespace ?? []))) {
      // Each kind comes after those that can own it.
      for (const object of await this.listAll(descendants, namespace)) {
        if (object.metadata.ownerReferences?.some(({ uid }) => this.known.has(uid))) this.add(object);
      }
      const claimNames = (children as kinds.StatefulSet[])
        .filter(({ kind, metadata }) => kind === kinds.StatefulSet.kind && metadata.namespace === namespace)
        .flatMap((set) =>
          (set.spec?.volumeClaimTemplates ?? []).map((claim) => ({
            set,
            start: `${claim.metadata?.name}-${set.metadata.name}`,
          })),
        );
      for (const claim of claimNames.length > 0 ? await this.listAll([kinds.PersistentVolumeClaim], namespace) : []) {
        const { name = '', creationTimestamp = '' } = claim.metadata;
        // A claim that is older than its StatefulSet holds somebody's data.
        const isOf = ({ set, start }: (typeof claimNames)[number]): boolean =>
          name.replace(/-\d+$/, '') === start && creationTimestamp >= (set.metadata.creationTimestamp ?? '');
        if (claimNames.some(isOf)) this.add(claim);
      }
    }
  }

  private add(object: KubeObject): void {
    this.known.set(object.metadata.uid ?? '', addressOf(object));
  }

  private async listAll(of: Kind[], namespace?: string): Promise<KubeObject[]> {
    const list = async (kind: Kind): Promise<KubeObject[]> =>
      (await this.client.serves(kind)) ? this.client.list({ kind, namespace }) : [];
    return (await Promise.all(of.map(list))).flat();
  }
}
