import { pathToFileURL } from 'node:url';
import { packagePath } from '../base/locations.ts';
import { eventually } from '../judge/eventually.ts';
import { Unmet } from '../judge/outcomes.ts';
import {
  ConfigMap,
  CSIDriver,
  CSINode,
  PersistentVolume,
  Pod,
  type Node,
  type PersistentVolumeClaim,
} from '../kube/kinds.ts';
import type { Reading } from '../observe/reading.ts';
import { phase } from '../observe/states.ts';
import { pick, readFixture } from '../sandbox/fixtures.ts';
import type { Watched } from '../sandbox/watched.ts';
import { need, type Cluster, type Need } from './cluster.ts';
import { usableNodes } from './needs.ts';
import { programConfigMap } from './programs.ts';
import type { Scene } from './scene.ts';

/** What each driver tells the kubelet that it can do. Its other settings are in fixtures/csi/node-plugin.yaml. */
const capabilities = { plain: [], disk: ['EXPAND_VOLUME', 'GET_VOLUME_STATS'], republishing: [] };

const hostnameLabel = 'kubernetes.io/hostname';
const pluginPod = 'node-plugin';

export interface StubVolumeOptions {
  /**
   * `plain`, the default, only mounts, and has `seLinuxMount`. `disk` also expands, gives statistics and takes an
   * fsGroup. `republishing` has `requiresRepublish`.
   */
  driver?: keyof typeof capabilities;
  /** How the volume is to behave, as fixtures/csi/volumes.ts describes. */
  attributes?: { seed?: string; failOn?: string; vanishes?: 'true' };
}

export interface StubVolume {
  claim: Watched<PersistentVolumeClaim>;
  volume: Watched<PersistentVolume>;
  /** What the driver has been asked about the volume, oldest first, such as "NodePublishVolume succeeded". */
  calls: Reading<string[]>;
}

/** CSI drivers on one node, whose volumes are directories that last as long as the pod that mounts them. */
export class StubCsi {
  private namespace?: string;
  private readonly suffix: string;

  constructor(
    private readonly cluster: Cluster,
    readonly node: Node,
  ) {
    this.suffix = `${cluster.uniqueName('stub')}.kube-relapse.io`;
  }

  async install(): Promise<void> {
    const manifests = await readFixture(packagePath('fixtures', 'csi', 'node-plugin.yaml'));
    const place = await this.cluster.newPlace({ podSecurity: 'privileged' });
    const drivers: Record<string, string[]> = {};
    for (const [driver, abilities] of Object.entries(capabilities)) {
      const name = this.nameOf(driver);
      drivers[name] = abilities;
      await place.send(pick(manifests, CSIDriver, driver, { metadata: { name } }));
    }
    await place.send(await programConfigMap(pathToFileURL(packagePath('fixtures', 'csi', 'node-plugin.ts'))));
    const nodeName = this.node.metadata.name ?? '';
    const annotations = { 'kube-relapse.io/drivers': JSON.stringify(drivers) };
    await place.send(pick(manifests, Pod, pluginPod, { metadata: { annotations }, spec: { nodeName } }));
    const registered = { spec: { drivers: Object.keys(drivers).map((name) => ({ name })) } };
    await eventually(await place.watchClusterWide(CSINode, nodeName), registered);
    this.namespace = place.namespace;
  }

  /** Creates the claim and a volume that fits it, and waits until they are bound. A pod that uses it goes to `node`. */
  async bind(
    { place, read, shortcut, uniqueName }: Scene,
    wanted: PersistentVolumeClaim,
    { driver = 'plain', attributes }: StubVolumeOptions = {},
  ): Promise<StubVolume> {
    shortcut('The volume is an empty directory from a stub CSI driver.');
    // A claim that is matched by a class of its own binds at once; one that names its volume takes up to 20 s.
    const name = uniqueName('relapse');
    const onTheNode = {
      key: hostnameLabel,
      operator: 'In',
      values: [this.node.metadata.labels?.[hostnameLabel] ?? ''],
    };
    const volume = await place.create<PersistentVolume>({
      ...PersistentVolume,
      metadata: { name },
      spec: {
        storageClassName: name,
        accessModes: wanted.spec?.accessModes,
        capacity: wanted.spec?.resources?.requests,
        csi: { driver: this.nameOf(driver), volumeHandle: name, fsType: 'ext4', volumeAttributes: attributes },
        nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [onTheNode] }] } },
      },
    });
    await eventually(volume, phase('Available'));
    const claim = await place.create<PersistentVolumeClaim>({
      ...wanted,
      spec: { ...wanted.spec, storageClassName: name },
    });
    await eventually(claim, phase('Bound'));
    return { claim, volume, calls: read(`the driver's calls for ${claim.name}`, () => this.callsFor(name)) };
  }

  private nameOf(driver: string): string {
    return `${driver}.${this.suffix}`;
  }

  private async callsFor(handle: string): Promise<string[]> {
    const { client } = this.cluster;
    const { namespace = '' } = this;
    const log = await client.logs(namespace, pluginPod, { container: pluginPod });
    const calls = [...log.matchAll(/ call (\w+) (\S+) (\w+)$/gm)].filter(([, , volume]) => volume === handle);
    return calls.map(([, method, , outcome]) => `${method} ${outcome}`);
  }
}

export const stubCsi: Need<StubCsi> = need({
  name: 'the stub CSI driver',
  async find(cluster) {
    if (!cluster.run.referenceOperators)
      throw new Unmet('it installs a CSI driver in a privileged pod', 'Pass --reference-operators.');
    const toFollowIt = [
      { verb: 'get', resource: 'pods', subresource: 'log' },
      ...['list', 'watch'].map((verb) => ({ verb, group: 'storage.k8s.io', resource: 'csinodes' })),
    ];
    await cluster.permissions.require(toFollowIt, [ConfigMap, CSIDriver, PersistentVolume]);
    // The last is the node whose kubelet can be restarted.
    const [first, ...others] = await cluster.find(usableNodes);
    return new StubCsi(cluster, others.at(-1) ?? first);
  },
  setUp: (stub) => stub.install(),
});
