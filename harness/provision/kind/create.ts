import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { EnvironmentError } from '../../base/errors.ts';
import { runProgram } from '../../base/programs.ts';
import { ensureEngine, type Engine } from '../engine/engine.ts';
import { chooseImageSource, type ImageSource, type ImageSourceChoice } from '../images/image-source.ts';
import { imageTable, officialNodeImage, type ImageChoices } from '../images/images.ts';
import { ensureNodeImage } from '../images/offline/node-image.ts';
import { fingerprint } from '../images/offline/recipe.ts';
import { archivePodImages, type PodImage } from '../images/pod-images.ts';
import type { Invocation } from '../invocation.ts';
import { canRaiseLimits, hardLimit } from '../machine.ts';
import type { Release } from '../releases.ts';
import { clusterPath, deleteCluster, noteCluster, type KindCluster } from './clusters.ts';
import { adaptKindConfig, type KindConfig } from './config.ts';
import { ensureKind } from './program.ts';
import { untilReady } from './readiness.ts';
import { workerKubeletFile, workerKubeletPatch, type Asked } from './settings.ts';

export interface KindRequest extends Pick<Asked, 'settings' | 'usersOwnConfig'> {
  release: Release;
  config: KindConfig;
  imageSource: ImageSourceChoice;
  images: ImageChoices;
}

export function shapeOf({ config, settings, images }: KindRequest): string {
  return fingerprint(JSON.stringify([config, settings, imageTable(images)]));
}

/** Creates a cluster that is ready for pods. On any failure or interruption, nothing of it is left. */
export async function createCluster(invocation: Invocation, request: KindRequest): Promise<KindCluster> {
  const { release, images } = request;
  const source = await chooseImageSource(invocation, request.imageSource, images.registry);
  const official = officialImageFor(request, source);
  const engine = await ensureEngine(invocation);
  const kind = await ensureKind(invocation, release.kind);
  const nodeImage = official ?? (await ensureNodeImage(invocation, engine, release.version));
  const table = imageTable(source === 'offline' ? { ...images, registry: undefined } : images);
  const podImages = await archivePodImages(invocation, engine, source, table);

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
    await writeConfig(cluster, request, official === undefined);
    await invocation.progress.step(`Start Kubernetes ${release.version} with kind on ${engine.name}`, async () => {
      await boot(invocation, engine, cluster, nodeImage, podImages);
      await untilReady(cluster.target.access, request.config.nodes.length, invocation.signal);
    });
    return cluster;
  } catch (error) {
    await invocation.progress.step('Remove the unfinished cluster', () => deleteCluster(cluster));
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
  { config, settings, usersOwnConfig }: KindRequest,
  builtFromPackages: boolean,
): Promise<void> {
  const patchFolder = clusterPath(name, 'patches');
  await mkdir(patchFolder);
  const asked = { settings, version, usersOwnConfig, patchFolder };
  await writeFile(clusterPath(name, 'patches', workerKubeletFile), workerKubeletPatch(asked) ?? '');
  const openFilesLimit = canRaiseLimits() ? undefined : hardLimit('open files');
  const adapted = adaptKindConfig(config, { ...asked, builtFromPackages, openFilesLimit });
  await writeFile(clusterPath(name, 'kind-config.json'), JSON.stringify(adapted, undefined, 2));
}

/** Runs `kind create cluster`, and loads the pods' images while the worker joins. */
async function boot(
  invocation: Invocation,
  engine: Engine,
  cluster: KindCluster,
  image: string,
  pods: PodImage[],
): Promise<void> {
  const { name, kind, target } = cluster;
  const options = { env: engine.env, signal: invocation.signal };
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
