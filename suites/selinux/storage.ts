import {
  CSIDriver,
  CSINode,
  eventually,
  need,
  PersistentVolume,
  PersistentVolumeClaim,
  phase,
  pick,
  Pod,
  programConfigMap,
  readFixture,
  StorageClass,
  Unmet,
  usableNodes,
  type Cluster,
  type Need,
  type Scene,
} from 'kube-relapse';

type Storage = { storageClassName: string } | { stubDriver: string; node: string; hostname: string };

const hostnameLabel = 'kubernetes.io/hostname';

const fixture = (file: string): URL => new URL(`../../fixtures/${file}`, import.meta.url);

/** Only volumes of a CSI driver that mounts with an SELinux label can conflict. */
export const labelledVolumes: Need<Storage> = need<Storage>({
  name: 'CSI volumes with seLinuxMount',
  async find(cluster) {
    const storageClassName = await suitableClass(cluster);
    if (storageClassName) return { storageClassName };
    if (!cluster.run.referenceOperators) {
      throw new Unmet(
        'the default storage class has no CSI driver with seLinuxMount',
        'Name one that has in RELAPSE_STORAGE_CLASS, or pass --reference-operators to install a stub driver.',
      );
    }
    await cluster.permissions.require([], [CSIDriver]);
    const [{ metadata }] = await cluster.find(usableNodes);
    const stubDriver = `${cluster.uniqueName('stub')}.kube-relapse.io`;
    return { stubDriver, node: metadata.name ?? '', hostname: metadata.labels?.[hostnameLabel] ?? '' };
  },
  async setUp(storage, cluster) {
    if (!('stubDriver' in storage)) return;
    const { stubDriver, node } = storage;
    const manifests = await readFixture(fixture('csi/node-plugin.yaml'));
    const place = await cluster.newPlace({ podSecurity: 'privileged' });
    await place.send(pick(manifests, CSIDriver, 'stub', { metadata: { name: stubDriver } }));
    await place.send(await programConfigMap(fixture('csi/node-plugin.ts')));
    const annotations = { 'kube-relapse.io/driver': stubDriver };
    await place.send(pick(manifests, Pod, 'node-plugin', { metadata: { annotations }, spec: { nodeName: node } }));
    await eventually(await place.watchClusterWide(CSINode, node), { spec: { drivers: [{ name: stubDriver }] } });
  },
});

async function suitableClass({ client, shared }: Cluster): Promise<string | undefined> {
  const claim = pick(await readFixture(fixture('selinux/shared-volume.yaml')), PersistentVolumeClaim, 'myclaim');
  // Admission fills in the default class.
  const name = process.env.RELAPSE_STORAGE_CLASS ?? (await shared.send(claim, { dryRun: true })).spec?.storageClassName;
  const provisioner = name && (await client.get({ kind: StorageClass, name })).provisioner;
  // The name of a built-in provisioner has a slash, which no driver's can.
  if (!provisioner || provisioner.includes('/')) return undefined;
  return (await client.find({ kind: CSIDriver, name: provisioner }))?.spec.seLinuxMount ? name : undefined;
}

/** Creates the report's claim, under this name, on a volume of its own. */
export async function claimVolume({ use, create, uniqueName, shortcut }: Scene, name: string): Promise<void> {
  const storage = use(labelledVolumes);
  if ('storageClassName' in storage) {
    await create(PersistentVolumeClaim, 'myclaim', { metadata: { name }, spec: storage });
    return;
  }
  shortcut('The volume is an empty directory from a stub CSI driver.');
  // A claim that is matched by a class of its own binds at once; one that names its volume takes up to 20 s.
  const storageClassName = uniqueName('relapse');
  const onTheNode = { key: hostnameLabel, operator: 'In', values: [storage.hostname] };
  const volume = await create(PersistentVolume, 'volume', {
    metadata: { name: storageClassName },
    spec: {
      storageClassName,
      csi: { driver: storage.stubDriver, volumeHandle: storageClassName },
      nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [onTheNode] }] } },
    },
  });
  await eventually(volume, phase('Available'));
  await eventually(
    await create(PersistentVolumeClaim, 'myclaim', { metadata: { name }, spec: { storageClassName } }),
    phase('Bound'),
  );
}
