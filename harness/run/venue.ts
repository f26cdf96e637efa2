import type { LoadedConfig } from '../catalogue/config.ts';
import { namedAccess } from '../cluster/existing.ts';
import type { ImageSourceChoice } from '../cluster/image-source.ts';
import { imageTable, type ImageChoices, type ImageTable } from '../cluster/images.ts';
import { deleteCluster, keepCluster, keptClusters, type KindCluster } from '../cluster/kind-clusters.ts';
import { readKindConfig } from '../cluster/kind-config.ts';
import { createCluster, shapeOf, type KindRequest } from '../cluster/kind-create.ts';
import { packagePath } from '../cluster/locations.ts';
import type { Setup } from '../cluster/machine.ts';
import { defaultRelease, releaseNamed } from '../cluster/releases.ts';
import type { Target } from '../cluster/target.ts';

/** The flags that say where checks run. */
export interface VenueOptions {
  kubeconfig?: string;
  context?: string;
  kubernetes?: string;
  imageSource?: ImageSourceChoice;
  image?: ImageTable;
  registry?: string;
  keep?: boolean;
}

export interface Venue {
  target: Target;
  /** The cluster is deleted as soon as the work is done, so nothing in it needs cleaning up. */
  disposable: boolean;
}

export function imageChoices(options: VenueOptions, config: LoadedConfig): ImageChoices {
  return { added: config.images, replaced: options.image, registry: options.registry };
}

export async function kindRequest(options: VenueOptions, config: LoadedConfig): Promise<KindRequest> {
  return {
    release: releaseNamed(options.kubernetes ?? defaultRelease),
    config: await readKindConfig(config.kindConfig ?? packagePath('kind-config.yaml')),
    imageSource: options.imageSource ?? 'auto',
    images: imageChoices(options, config),
  };
}

/** A kept cluster that was made just as this one would be. With no --kubernetes, any release will do. */
export async function matchingKeptCluster(
  options: VenueOptions,
  config: LoadedConfig,
): Promise<KindCluster | undefined> {
  const request = await kindRequest(options, config);
  const alike = keptClusters().filter(({ shape }) => shape === shapeOf(request));
  return (
    alike.find(({ version }) => version === request.release.version) ?? (options.kubernetes ? undefined : alike[0])
  );
}

/** The cluster that the flags name, or else a kept one, if there is either. */
export async function standingTarget(
  setup: Setup,
  options: VenueOptions,
  config: LoadedConfig,
): Promise<Target | undefined> {
  const access = namedAccess(options);
  if (access) return { provider: 'existing', access, images: imageTable(imageChoices(options, config)) };
  const kept = await matchingKeptCluster(options, config);
  if (kept) setup.progress.say(`Using the kept cluster ${kept.name} (relapse cluster down removes it)`);
  return kept?.target;
}

export async function withVenue<T>(
  setup: Setup,
  options: VenueOptions,
  config: LoadedConfig,
  work: (venue: Venue) => Promise<T>,
): Promise<T> {
  const standing = await standingTarget(setup, options, config);
  if (standing) return work({ target: standing, disposable: false });

  const cluster = await createCluster(setup, await kindRequest(options, config));
  try {
    return await work({ target: cluster.target, disposable: !options.keep });
  } finally {
    if (options.keep) keep(setup, cluster);
    else await setup.progress.step('Remove the cluster', () => deleteCluster(cluster));
  }
}

export function keep(setup: Setup, cluster: KindCluster): void {
  keepCluster(cluster);
  setup.progress.say(`Kept ${cluster.name} (${cluster.version}) for later runs; relapse cluster down removes it.`);
  setup.progress.say(`export KUBECONFIG=${cluster.target.access.kubeconfig}`);
}
