import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { EnvironmentError } from '../results/errors.ts';
import { ensureEngine, type Engine } from './engine.ts';
import { chooseImageSource, type ImageSource, type ImageSourceChoice } from './image-source.ts';
import { imageTable, officialNodeImage, type ImageChoices } from './images.ts';
import { clusterPath, deleteCluster, noteCluster, type KindCluster } from './kind-clusters.ts';
import { adaptKindConfig, shortRestartCap, type KindConfig } from './kind-config.ts';
import { ensureKind } from './kind-program.ts';
import { canRaiseLimits, hardLimit, type Setup } from './machine.ts';
import { ensureNodeImage } from './offline/node-image.ts';
import { fingerprint } from './offline/recipe.ts';
import { archivePodImages, type PodImage } from './pod-images.ts';
import { runProgram } from './programs.ts';
import { untilReady } from './readiness.ts';
import type { Release } from './releases.ts';

export interface KindRequest {
  release: Release;
  config: KindConfig;
  imageSource: ImageSourceChoice;
  images: ImageChoices;
}

export function shapeOf({ config, images }: KindRequest): string {
  return fingerprint(JSON.stringify([config, imageTable(images)]));
}

/** Creates a cluster that is ready for pods. On any failure or interruption, nothing of it is left. */
export async function createCluster(setup: Setup, request: KindRequest): Promise<KindCluster> {
  const { release, images } = request;
  const source = await chooseImageSource(setup, request.imageSource, images.registry);
  const official = officialImageFor(request, source);
  const engine = await ensureEngine(setup);
  const kind = await ensureKind(setup, release.kind);
  const nodeImage = official ?? (await ensureNodeImage(setup, engine, release.version));
  const table = imageTable(source === 'offline' ? { ...images, registry: undefined } : images);
  const podImages = await archivePodImages(setup, engine, source, table);

  const name = `relapse-${randomBytes(3).toString('hex')}`;
  const cluster: KindCluster = {
    name,
    version: release.version,
    engine: engine.name,
    kind,
    ownerPid: process.pid,
    shape: shapeOf(request),
    target: {
      provider: 'kind',
      access: { kubeconfig: clusterPath(name, 'kubeconfig') },
      images: Object.fromEntries(podImages.map((image) => [image.name, image.tag])),
      nodeImage,
    },
  };
  await mkdir(clusterPath(name), { recursive: true, mode: 0o700 });
  noteCluster(cluster);
  try {
    await writeConfig(cluster, request.config, official === undefined);
    await setup.progress.step(`Start Kubernetes ${release.version} with kind on ${engine.name}`, async () => {
      await boot(setup, engine, cluster, nodeImage, podImages);
      await untilReady(cluster.target.access, request.config.nodes.length, setup.signal);
    });
    return cluster;
  } catch (error) {
    await setup.progress.step('Remove the unfinished cluster', () => deleteCluster(cluster));
    throw error;
  }
}

function officialImageFor({ release, images }: KindRequest, source: ImageSource): string | undefined {
  if (source === 'registry') return officialNodeImage(release, images.registry);
  if (release.packaged) return undefined;
  throw new EnvironmentError(`Kubernetes ${release.version} comes only as an official image, which needs a registry.`);
}

async function writeConfig(
  { name, version }: KindCluster,
  config: KindConfig,
  builtFromPackages: boolean,
): Promise<void> {
  const patchFolder = clusterPath(name, 'patches');
  await mkdir(patchFolder);
  await writeFile(clusterPath(name, 'patches', shortRestartCap.file), shortRestartCap.text);
  const openFilesLimit = canRaiseLimits() ? undefined : hardLimit('open files');
  const adapted = adaptKindConfig(config, { version, builtFromPackages, openFilesLimit, patchFolder });
  await writeFile(clusterPath(name, 'kind-config.json'), JSON.stringify(adapted, undefined, 2));
}

/** Runs `kind create cluster`, and loads the pods' images while the worker joins. */
async function boot(
  setup: Setup,
  engine: Engine,
  cluster: KindCluster,
  image: string,
  pods: PodImage[],
): Promise<void> {
  const { name, kind, target } = cluster;
  const options = { env: engine.env, signal: setup.signal };
  // kind always mounts this folder, and Podman refuses a source that is missing.
  if (process.getuid?.() === 0 && !existsSync('/lib/modules')) await mkdir('/lib/modules');

  let loading: Promise<unknown> | undefined;
  const loadImages = (): Promise<unknown> =>
    (loading ??= Promise.all(
      pods.map(({ archive }) => runProgram(kind, ['load', 'image-archive', archive, '--name', name], options)),
    ));
  const files = ['--config', clusterPath(name, 'kind-config.json'), '--kubeconfig', target.access.kubeconfig];
  await runProgram(kind, ['create', 'cluster', '--name', name, '--image', image, ...files], {
    ...options,
    // A failure here is reported by the await below.
    onProgress: (text) => void (text.includes('Joining worker nodes') && loadImages().catch(() => undefined)),
  });
  await loadImages();
}
