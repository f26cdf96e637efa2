import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../base/errors.ts';
import { packagePath } from '../base/locations.ts';
import { kindSettingsOf } from '../catalogue/kind-settings.ts';
import { createCluster, shapeOf, type ClusterRequest } from '../provision/create.ts';
import { askedEngine } from '../provision/engine/choice.ts';
import { Engine } from '../provision/engine/engine.ts';
import { namedAccess } from '../provision/existing.ts';
import { readBinaries } from '../provision/images/binaries.ts';
import { ImageSource } from '../provision/images/image-source.ts';
import {
  chosenNodeImage,
  imageTable,
  nodeImageName,
  officialNodeImage,
  type ImageTable,
} from '../provision/images/images.ts';
import { digestsOf, type Build } from '../provision/images/node-images.ts';
import type { Invocation } from '../provision/invocation.ts';
import { readKindConfig, withoutSpareNode } from '../provision/kind/config.ts';
import { renewImages } from '../provision/load-images.ts';
import { deleteCluster, keepCluster, keptClusters, type OwnCluster } from '../provision/own-clusters.ts';
import { defaultRelease, releaseNamed } from '../provision/releases.ts';
import type { Target } from '../provision/target.ts';
import type { Task } from '../worker/messages.ts';
import type { RunOptions } from './options.ts';

const defaultBuild: Build = { release: releaseNamed(defaultRelease) };

/** The build that the flags name, or else the config. */
export async function namedBuild(options: RunOptions): Promise<Build | undefined> {
  const { kubernetes, nodeImage, kubernetesBinaries, microshiftBinaries } = options;
  if (options.image?.[nodeImageName] && (kubernetes ?? nodeImage ?? kubernetesBinaries ?? microshiftBinaries)) {
    throw new InputError(`--image ${nodeImageName} says what the nodes run, and so does another argument. Keep one.`);
  }
  if (kubernetes) return { release: releaseNamed(kubernetes) };
  if (kubernetesBinaries) return { binaries: await readBinaries(kubernetesBinaries) };
  if (microshiftBinaries) return { binaries: await readBinaries(microshiftBinaries, 'microshift') };
  const image = nodeImage ?? chosenNodeImage(options) ?? (await imageOfNodes(options.config.kindConfig));
  return image === undefined ? undefined : { image };
}

/** kind's own way to name a build. */
async function imageOfNodes(kindConfig: string | undefined): Promise<string | undefined> {
  const images = new Set(kindConfig ? (await readKindConfig(kindConfig)).nodes.map(({ image }) => image) : []);
  if (images.size > 1)
    throw new InputError(`${kindConfig}: its nodes differ in their image. Give all the same one, or none.`);
  return [...images][0];
}

/** Every ready-made image that a run on kind would use. */
export async function imagesOf(options: RunOptions): Promise<ImageTable> {
  const build = (await namedBuild(options)) ?? defaultBuild;
  const node =
    'release' in build ? officialNodeImage(build.release, options.registry) : 'image' in build && build.image;
  return { ...imageTable(options), ...(node && { [nodeImageName]: node }) };
}

export async function clusterRequest(options: RunOptions): Promise<ClusterRequest> {
  const { config } = options;
  return {
    build: (await namedBuild(options)) ?? defaultBuild,
    engine: askedEngine(options.engine),
    config: await readKindConfig(config.kindConfig ?? packagePath('kind-config.yaml')),
    settings: await kindSettingsOf(config),
    usersOwnConfig: config.kindConfig !== undefined,
    imageSource: options.imageSource ?? 'auto',
    images: options,
    keep: options.keep,
  };
}

/** A kept cluster that was made just as this one would be. With `orAnyBuild`, and no build named, any will do. */
export async function matchingKeptCluster(
  invocation: Invocation,
  request: ClusterRequest,
  orAnyBuild: boolean,
): Promise<OwnCluster | undefined> {
  const { build } = request;
  const alike = keptClusters().filter(
    ({ shape, engine }) => shape === shapeOf(request) && engine === (request.engine ?? engine),
  );
  const anyWillDo = orAnyBuild && build === defaultBuild;
  if (anyWillDo && alike.length > 1 && alike.some(({ target }) => target.digests)) {
    throw new InputError(
      `Several clusters are kept: ${alike.map(describeKept).join(', ')}. Choose with --kubernetes, --node-image, --kubernetes-binaries or --microshift-binaries.`,
    );
  }
  const sourceFor = async ({ engine }: OwnCluster): Promise<ImageSource> =>
    new ImageSource(invocation, await Engine.named(engine), request.imageSource);
  const renewed = async (cluster: OwnCluster): Promise<OwnCluster> => {
    await renewImages(await sourceFor(cluster), cluster, request.images);
    return cluster;
  };
  for (const cluster of alike) {
    if ('release' in build && cluster.version !== build.release.version) continue;
    // A tag may have moved to a new build since, and a vendor's build never stands in for its upstream release.
    if (isDeepStrictEqual(cluster.target.digests, await digestsOf(build, await sourceFor(cluster))))
      return renewed(cluster);
  }
  return anyWillDo && alike[0] ? renewed(alike[0]) : undefined;
}

function describeKept({ name, version, target }: OwnCluster): string {
  return `${name} of ${target.digests ? `your build ${target.nodeImage}` : version}`;
}

/** The cluster that the flags name, or else a kept one, if there is either. */
export async function standingTarget(invocation: Invocation, options: RunOptions): Promise<Target | undefined> {
  const access = namedAccess(options);
  if (access) return { provider: 'existing', access, images: imageTable(options) };
  const request = await clusterRequest(options);
  const kept = await matchingKeptCluster(invocation, request, true);
  const { KUBECONFIG } = process.env;
  if (KUBECONFIG && request.build === defaultBuild && KUBECONFIG !== kept?.target.access.kubeconfig) {
    invocation.progress.say(
      'KUBECONFIG is not used: this judges a kind cluster. To judge the cluster that it names, pass --context NAME, or --kubeconfig FILE.',
    );
  }
  if (kept) invocation.progress.say(`Using the kept cluster ${describeKept(kept)} (relapse cluster down removes it)`);
  return kept && { ...kept.target, engine: kept.engine };
}

/** `release` removes a cluster that was started for this, or with --keep, keeps it. */
export async function obtainTarget(
  invocation: Invocation,
  options: RunOptions,
  tasks: Task[],
): Promise<{ target: Target; release(): Promise<void> }> {
  const standing = await standingTarget(invocation, options);
  if (standing) return { target: standing, release: async () => undefined };

  const request = await clusterRequest(options);
  // Each node adds seconds to the start, but a kept cluster must serve any later run.
  const isWhole = options.keep || request.usersOwnConfig || tasks.some(({ usesSpareNode }) => usesSpareNode);
  const cluster = await createCluster(
    invocation,
    isWhole ? request : { ...request, config: withoutSpareNode(request.config) },
  );
  const release = async (): Promise<void> => {
    if (options.keep) keep(invocation, cluster);
    else await invocation.progress.step('Remove the cluster', () => deleteCluster(cluster));
  };
  return { target: { ...cluster.target, disposable: !options.keep }, release };
}

export function keep({ progress }: Invocation, cluster: OwnCluster): void {
  keepCluster(cluster);
  progress.say(`Kept ${describeKept(cluster)} for later runs; relapse cluster down removes it.`);
  progress.say(`export KUBECONFIG=${cluster.target.access.kubeconfig}`);
}
