import { packagePath } from '../base/locations.ts';
import type { Kind, KubeObject } from '../kube/objects.ts';
import { pick, readFixture, type Overrides } from '../sandbox/fixtures.ts';
import type { Cluster } from './cluster.ts';

let fixtures: Promise<KubeObject[]> | undefined;

/** The harness's own smallest object of a kind, under a new name. */
export async function controlManifest<T extends KubeObject>(
  cluster: Cluster,
  kind: Kind<T>,
  overrides?: Overrides<NoInfer<T>>,
): Promise<T> {
  fixtures ??= readFixture(packagePath('fixtures', 'controls.yaml'));
  const manifest = pick(await fixtures, kind, 'control', overrides);
  manifest.metadata.name = cluster.uniqueName('control');
  return manifest;
}
