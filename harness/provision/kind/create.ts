import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { runProgram } from '../../base/programs.ts';
import { capacityOf, warningsAbout } from '../engine/capacity.ts';
import { ensureEngine } from '../engine/choice.ts';
import type { Engine, EngineName } from '../engine/engine.ts';
import { gatherImages } from '../images/gather-images.ts';
import { ImageSource, type ImageSourceChoice } from '../images/image-source.ts';
import { imageTable, type ImageChoices } from '../images/images.ts';
import type { Build } from '../images/node-images.ts';
import { fingerprint } from '../images/offline/recipe.ts';
import type { PodImage } from '../images/pod-images.ts';
import type { Invocation } from '../invocation.ts';
import { canRaiseLimits, hardLimit, isRoot } from '../machine.ts';
import { kindFor } from '../releases.ts';
import { abandonedClusters, clusterPath, deleteCluster, noteCluster, type KindCluster } from './clusters.ts';
import { adaptKindConfig, type KindConfig } from './config.ts';
import { loadImage } from './load-images.ts';
import { ensureKind } from './program.ts';
import { untilReady } from './readiness.ts';
import { workerKubeletFile, workerKubeletPatch, type Asked } from './settings.ts';

export interface KindRequest extends Pick<Asked, 'settings' | 'usersOwnConfig'> {
  build: Build;
  engine?: EngineName;
  config: KindConfig;
  imageSource: ImageSourceChoice;
  images: ImageChoices;
}

export function shapeOf({ config, settings, images }: KindRequest): string {
  return fingerprint(JSON.stringify([config, settings, imageTable(images)]));
}

/** Creates a cluster that is ready for pods. On any failure or interruption, nothing of it is left. */
export async function createCluster(invocation: Invocation, request: KindRequest): Promise<KindCluster> {
  for (const { name } of abandonedClusters()) {
    invocation.progress.say(`A run that was killed left the cluster ${name} running. To remove it: npx relapse clean`);
  }
  const engine = await ensureEngine(invocation, request.engine);
  const [, { node, pods }] = await Promise.all([
    capacityOf(engine).then((found) => {
      for (const warning of warningsAbout(found)) invocation.progress.say(warning);
    }),
    gatherImages(new ImageSource(invocation, engine, request.imageSource), request.build, request.images),
  ]);
  const kind = await ensureKind(invocation, kindFor(node.version), { offline: request.imageSource === 'offline' });

  const name = `relapse-${randomBytes(3).toString('hex')}`;
  const cluster: KindCluster = {
    name,
    version: node.version,
    engine: engine.name,
    kind,
    ownerPid: process.pid,
    shape: shapeOf(request),
    target: {
      provider: 'kind',
      access: { kubeconfig: clusterPath(name, 'kubeconfig') },
      images: Object.fromEntries(pods.map((image) => [image.name, image.tag])),
      nodeImage: node.reference,
      engine: engine.name,
      digests: node.digests,
    },
  };
  await mkdir(clusterPath(name), { recursive: true, mode: 0o700 });
  noteCluster(cluster);
  try {
    await writeConfig(cluster, request, node.builtFromPackages);
    await invocation.progress.step(`Start Kubernetes ${node.version} with kind on ${engine.name}`, async () => {
      await boot(invocation, engine, cluster, await nameForKind(engine, node.reference), pods);
      await untilReady(cluster.target.access, request.config.nodes.length, invocation.signal);
    });
    return cluster;
  } catch (error) {
    await invocation.progress.step('Remove the unfinished cluster', () => deleteCluster(cluster));
    throw error;
  }
}

/** On Podman, kind looks for a short name on Docker Hub, and garbles one that has both a port and a digest. */
async function nameForKind(engine: Engine, reference: string): Promise<string> {
  if (engine.name === 'docker' || /^localhost\/[^@]+$/.test(reference)) return reference;
  const alias = `localhost/kube-relapse/node:given-${fingerprint((await engine.imageId(reference)) ?? reference)}`;
  await engine.run(['tag', reference, alias]);
  return alias;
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
  if (isRoot() && !existsSync('/lib/modules')) await mkdir('/lib/modules');

  let loading: Promise<unknown> | undefined;
  const loadImages = (): Promise<unknown> =>
    (loading ??= Promise.all(pods.map((image) => loadImage(invocation, engine, cluster, image))));
  const files = ['--config', clusterPath(name, 'kind-config.json'), '--kubeconfig', target.access.kubeconfig];
  await runProgram(kind, ['create', 'cluster', '--name', name, '--image', image, ...files], {
    ...options,
    // A failure here is reported by the await below.
    onProgress: (text) => void (text.includes('Joining worker nodes') && loadImages().catch(() => undefined)),
  });
  await loadImages();
}
