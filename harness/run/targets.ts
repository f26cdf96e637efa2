import { packagePath } from '../base/locations.ts';
import { kindSettingsOf } from '../catalogue/kind-settings.ts';
import { namedAccess } from '../provision/existing.ts';
import { imageTable, type ImageChoices } from '../provision/images/images.ts';
import type { Invocation } from '../provision/invocation.ts';
import { deleteCluster, keepCluster, keptClusters, type KindCluster } from '../provision/kind/clusters.ts';
import { readKindConfig } from '../provision/kind/config.ts';
import { createCluster, shapeOf, type KindRequest } from '../provision/kind/create.ts';
import { defaultRelease, releaseNamed } from '../provision/releases.ts';
import type { Target } from '../provision/target.ts';
import type { RunOptions } from './options.ts';

export function imageChoices({ config, image, registry }: RunOptions): ImageChoices {
  return { added: config.images, replaced: image, registry };
}

export async function kindRequest(options: RunOptions): Promise<KindRequest> {
  const { config } = options;
  return {
    release: releaseNamed(options.kubernetes ?? defaultRelease),
    config: await readKindConfig(config.kindConfig ?? packagePath('kind-config.yaml')),
    settings: await kindSettingsOf(config),
    usersOwnConfig: config.kindConfig !== undefined,
    imageSource: options.imageSource ?? 'auto',
    images: imageChoices(options),
  };
}

/** A kept cluster that was made just as this one would be. With no --kubernetes, any release will do. */
export async function matchingKeptCluster(options: RunOptions): Promise<KindCluster | undefined> {
  const request = await kindRequest(options);
  const alike = keptClusters().filter(({ shape }) => shape === shapeOf(request));
  return (
    alike.find(({ version }) => version === request.release.version) ?? (options.kubernetes ? undefined : alike[0])
  );
}

/** The cluster that the flags name, or else a kept one, if there is either. */
export async function standingTarget({ progress }: Invocation, options: RunOptions): Promise<Target | undefined> {
  const access = namedAccess(options);
  if (access) return { provider: 'existing', access, images: imageTable(imageChoices(options)) };
  const kept = await matchingKeptCluster(options);
  if (kept) progress.say(`Using the kept cluster ${kept.name} (relapse cluster down removes it)`);
  return kept?.target;
}

export async function withTarget<T>(
  invocation: Invocation,
  options: RunOptions,
  work: (target: Target) => Promise<T>,
): Promise<T> {
  const standing = await standingTarget(invocation, options);
  if (standing) return work(standing);

  const cluster = await createCluster(invocation, await kindRequest(options));
  try {
    return await work({ ...cluster.target, disposable: !options.keep });
  } finally {
    if (options.keep) keep(invocation, cluster);
    else await invocation.progress.step('Remove the cluster', () => deleteCluster(cluster));
  }
}

export function keep({ progress }: Invocation, cluster: KindCluster): void {
  keepCluster(cluster);
  progress.say(`Kept ${cluster.name} (${cluster.version}) for later runs; relapse cluster down removes it.`);
  progress.say(`export KUBECONFIG=${cluster.target.access.kubeconfig}`);
}
