import {
  controlManifest,
  eventually,
  matches,
  need,
  phase,
  Pod,
  Unmet,
  usableNodes,
  type CheckMetadata,
  type Need,
  type Node,
  type Scene,
  type Watched,
} from 'kube-relapse';
import { bugzilla } from '../reports.ts';

interface Region {
  selector: Record<string, string>;
  size: number;
}

/** The key of the namespace annotation that this cluster's admission reads. */
export const namespaceNodeSelector: Need<string> = need({
  name: 'node selectors on namespaces',
  onKind: [{ admissionPlugins: ['PodNodeSelector'] }],
  async find(cluster) {
    const annotation = cluster.isOpenShift
      ? 'openshift.io/node-selector'
      : 'scheduler.alpha.kubernetes.io/node-selector';
    const place = await cluster.newPlace({ annotations: { [annotation]: 'probe=true' } });
    const admitted = await place.send(await controlManifest(cluster, Pod), { dryRun: true });
    if (admitted.spec?.nodeSelector?.probe) return annotation;
    throw new Unmet("a namespace's node selector has no effect", 'Enable the PodNodeSelector admission plugin.');
  },
});

/** Two sets of nodes, told apart by labels that they already have: the report's regions, or else two host names. */
export const twoRegions: Need<{ old: Region; new: Region }> = need({
  name: 'two nodes that take pods',
  async find(cluster) {
    const nodes = await cluster.find(usableNodes);
    const region = (key: string, value: string = ''): Region => ({
      selector: { [key]: value },
      size: nodes.filter(({ metadata }) => metadata.labels?.[key] === value).length,
    });
    const host = (node?: Node): Region =>
      region('kubernetes.io/hostname', node?.metadata.labels?.['kubernetes.io/hostname']);
    const pairs = [
      { old: region('region', 'infra'), new: region('region', 'primary') },
      { old: host(nodes[0]), new: host(nodes[1]) },
    ];
    const pair = pairs.find((one) => one.old.size > 0 && one.new.size > 0);
    if (pair) return pair;
    throw new Unmet(
      'only one node takes pods',
      'Add a second node, or tolerate its taint under platform.pods in the config.',
    );
  },
});

export const acrossTwoRegions = {
  reports: [bugzilla(1274239)],
  fixtures: ['node-selector/router.yaml'],
  needs: [namespaceNodeSelector, twoRegions],
} satisfies Partial<CheckMetadata>;

export const moved = 'the namespace moves to the new region';

/** Admission reads namespaces from a cache, so a dry run is what shows that the change has taken effect. */
export async function selectRegion(scene: Scene, which: 'old' | 'new' | 'none'): Promise<void> {
  const { use, annotateNamespace, read, send, manifest } = scene;
  const { old, new: next } = use(twoRegions);
  const selector = { old: old.selector, new: next.selector, none: {} }[which];
  await annotateNamespace({
    [use(namespaceNodeSelector)]: Object.entries(selector)
      .map((pair) => pair.join('='))
      .join(),
  });
  const regionOfANewPod = read('the region of a new pod', async () => {
    const admitted = await send(manifest(Pod, 'router', { metadata: { name: 'probe' } }), { dryRun: true });
    const isIn = (region: Region): boolean => matches(admitted, { spec: { nodeSelector: region.selector } });
    return isIn(old) ? 'old' : isIn(next) ? 'new' : 'none';
  });
  await eventually(regionOfANewPod, which);
}

/** The report's first steps: a pod runs in the old region, and then its namespace moves. */
export async function podLeftInOldRegion(scene: Scene): Promise<Watched<Pod>> {
  const { given, create } = scene;
  await given('the namespace selects the old region', () => selectRegion(scene, 'old'));
  const router = await create(Pod, 'router');
  await given('a pod runs there', () => eventually(router, phase('Running')));
  await given(moved, () => selectRegion(scene, 'new'));
  return router;
}
