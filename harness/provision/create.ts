import { randomBytes } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { capacityOf, warningsAbout } from './engine/capacity.ts';
import { ensureEngine } from './engine/choice.ts';
import type { Engine, EngineName } from './engine/engine.ts';
import { explainFailedStart } from './failed-start.ts';
import { makeImages, planImages } from './images/gather-images.ts';
import { ImageSource, type ImageSourceChoice } from './images/image-source.ts';
import { imageTable, type ImageChoices } from './images/images.ts';
import type { Build } from './images/node-images.ts';
import { fingerprint } from './images/offline/recipe.ts';
import type { Invocation } from './invocation.ts';
import { ensureKind } from './kind/program.ts';
import { startKind, type KindShape } from './kind/start.ts';
import { startMicroShift } from './microshift/start.ts';
import {
  abandonedClusters,
  clusterPath,
  deleteCluster,
  keepCluster,
  noteCluster,
  type OwnCluster,
} from './own-clusters.ts';

export interface ClusterRequest extends KindShape {
  build: Build;
  engine?: EngineName;
  imageSource: ImageSourceChoice;
  images: ImageChoices;
  /** If it does not start, its nodes stay to be looked at. */
  keep?: boolean;
}

export function shapeOf({ config, settings, images }: ClusterRequest): string {
  return fingerprint(JSON.stringify([config, settings, imageTable(images)]));
}

/** Creates a cluster that is ready for pods. On a failure or an interruption nothing of it is left, unless it is kept. */
export async function createCluster(invocation: Invocation, request: ClusterRequest): Promise<OwnCluster> {
  const { progress } = invocation;
  const engine = await ensureEngine(invocation, request.engine);
  const source = new ImageSource(invocation, engine, request.imageSource);
  const [plans] = await Promise.all([planImages(source, request.build, request.images), warn(invocation, engine)]);
  const offline = request.imageSource === 'offline';
  const kind = plans.node.kindVersion && (await ensureKind(invocation, plans.node.kindVersion, { offline }));
  const { node, pods } = await makeImages(plans);

  const name = `relapse-${randomBytes(3).toString('hex')}`;
  const cluster: OwnCluster = {
    name,
    version: node.version,
    engine: engine.name,
    kind,
    ownerPid: process.pid,
    shape: shapeOf(request),
    target: {
      provider: kind ? 'kind' : 'microshift',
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
    const start = { invocation, engine, cluster, node, pods };
    await progress.step(
      `Start ${kind ? `Kubernetes ${node.version} with kind` : 'MicroShift'} on ${engine.name}`,
      () => (kind ? startKind(start, kind, request) : startMicroShift(start, request.settings)),
    );
    return cluster;
  } catch (error) {
    const explained = invocation.signal.aborted ? error : await explainFailedStart(engine, cluster, error);
    if (request.keep && !invocation.signal.aborted) keepUnfinished(invocation, cluster);
    else await progress.step('Remove the unfinished cluster', () => deleteCluster(cluster));
    throw explained;
  }
}

async function warn({ progress }: Invocation, engine: Engine): Promise<void> {
  for (const { name } of abandonedClusters())
    progress.say(`A run that was killed left the cluster ${name} running. To remove it: npx relapse clean`);
  for (const warning of warningsAbout(await capacityOf(engine))) progress.say(warning);
}

function keepUnfinished({ progress }: Invocation, cluster: OwnCluster): void {
  keepCluster({ ...cluster, shape: undefined });
  progress.say(
    `Kept the nodes to be looked at, as with: ${cluster.engine} exec ${cluster.name}-control-plane journalctl\n` +
      'No run uses them, and relapse cluster down removes them.',
  );
}
