import {
  CSIDriver,
  eventually,
  gone,
  need,
  PersistentVolumeClaim,
  phase,
  pick,
  Pod,
  readFixture,
  StorageClass,
  stubCsi,
  Unmet,
  type Cluster,
  type Need,
  type Scene,
  type StubCsi,
} from 'kube-relapse';

type Storage = { storageClassName: string } | { stub: StubCsi };

const fixture = new URL('../../fixtures/selinux/shared-volume.yaml', import.meta.url);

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
    return { stub: await cluster.find(stubCsi) };
  },
  async setUp(storage, cluster) {
    if ('stub' in storage) await cluster.prepare(stubCsi);
  },
});

async function suitableClass({ client, shared }: Cluster): Promise<string | undefined> {
  const claim = pick(await readFixture(fixture), PersistentVolumeClaim, 'myclaim');
  // Admission fills in the default class.
  const name = process.env.RELAPSE_STORAGE_CLASS ?? (await shared.send(claim, { dryRun: true })).spec?.storageClassName;
  const provisioner = name && (await client.get({ kind: StorageClass, name })).provisioner;
  // The name of a built-in provisioner has a slash, which no driver's can.
  if (!provisioner || provisioner.includes('/')) return undefined;
  return (await client.find({ kind: CSIDriver, name: provisioner }))?.spec.seLinuxMount ? name : undefined;
}

/** Creates the report's claim, under this name, on a volume of its own. */
export async function claimVolume(scene: Scene, name: string): Promise<void> {
  const storage = scene.use(labelledVolumes);
  if ('stub' in storage)
    await storage.stub.bind(scene, scene.manifest(PersistentVolumeClaim, 'myclaim', { metadata: { name } }));
  else await scene.create(PersistentVolumeClaim, 'myclaim', { metadata: { name }, spec: storage });
}

/** A class that binds only once a pod is scheduled gets a pod, which has gone again before the scene begins. */
export async function bindClaim(scene: Scene, claimName: string): Promise<void> {
  const claim = scene.watch(PersistentVolumeClaim, claimName);
  if (claim.is(phase('Bound'))) return;
  const volumes = [{ name: 'vol', persistentVolumeClaim: { claimName } }];
  const consumer = await scene.create(Pod, 'testpod-c1', { metadata: { name: 'first-consumer' }, spec: { volumes } });
  await eventually(claim, phase('Bound'));
  await consumer.delete();
  await eventually(consumer, gone);
}
