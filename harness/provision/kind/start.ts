import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { EnvironmentError } from '../../base/errors.ts';
import { toYaml } from '../../base/kubectl-yaml.ts';
import { runProgram, saidBy } from '../../base/programs.ts';
import type { Engine } from '../engine/engine.ts';
import { causeIn } from '../failed-start.ts';
import { fingerprint } from '../images/offline/recipe.ts';
import { loadImage } from '../load-images.ts';
import { canRaiseLimits, hardLimit, isRoot } from '../machine.ts';
import { clusterPath, nodesOf, type Start } from '../own-clusters.ts';
import { routePods } from '../pod-routes.ts';
import { untilReady } from '../readiness.ts';
import { adaptKindConfig } from './adapted-config.ts';
import type { KindConfig } from './config.ts';
import { workerKubeletFields, workerKubeletFile, type Asked } from './settings.ts';

export interface KindShape extends Pick<Asked, 'settings' | 'usersOwnConfig'> {
  config: KindConfig;
}

/** The first step of kind's in which the nodes can take images. */
const nodesAreUp = 'Starting control-plane';

/** `kind` is the path of the program. */
export async function startKind(start: Start, kind: string, shape: KindShape): Promise<void> {
  await writeConfig(start, shape);
  await boot(start, kind);
  await untilReady(start.cluster.target.access, shape.config.nodes.length, start.invocation.signal);
  if (start.node.builtFromPackages) await routePods(start);
}

/** On Podman, kind looks for a short name on Docker Hub, and garbles one that has both a port and a digest. */
async function nameForKind(engine: Engine, reference: string): Promise<string> {
  if (engine.name === 'docker' || /^localhost\/[^@]+$/.test(reference)) return reference;
  const alias = `localhost/kube-relapse/node:given-${fingerprint((await engine.imageId(reference)) ?? reference)}`;
  await engine.run(['tag', reference, alias]);
  return alias;
}

async function writeConfig({ cluster, node }: Start, { config, settings, usersOwnConfig }: KindShape): Promise<void> {
  const { name, version } = cluster;
  const patchFolder = clusterPath(name, 'patches');
  await mkdir(patchFolder);
  const asked = { settings, version, usersOwnConfig, patchFolder };
  await writeFile(clusterPath(name, 'patches', workerKubeletFile), toYaml(workerKubeletFields(asked)));
  const openFilesLimit = canRaiseLimits() ? undefined : hardLimit('open files');
  const adapted = adaptKindConfig(config, { ...asked, builtFromPackages: node.builtFromPackages, openFilesLimit });
  await writeFile(clusterPath(name, 'kind-config.json'), JSON.stringify(adapted, undefined, 2));
}

/** Runs `kind create cluster`, and meanwhile gives the nodes the pods' images. */
async function boot(start: Start, kind: string): Promise<void> {
  const { invocation, engine, cluster, node } = start;
  const { name, target } = cluster;
  const image = await nameForKind(engine, node.reference);
  // kind always mounts this folder, and Podman refuses a source that is missing.
  if (isRoot() && !existsSync('/lib/modules')) await mkdir('/lib/modules');

  let loading: Promise<void> | undefined;
  const load = (): Promise<void> => (loading ??= loadPodImages(start));
  const files = ['--config', clusterPath(name, 'kind-config.json'), '--kubeconfig', target.access.kubeconfig];
  await runProgram(kind, ['create', 'cluster', '--name', name, '--image', image, '--retain', ...files], {
    env: engine.env,
    signal: invocation.signal,
    errorLines: Infinity,
    // A failure here is reported by the await below.
    onProgress: (text) => void (text.includes(nodesAreUp) && load().catch(() => undefined)),
  }).catch((error: unknown) => {
    throw new EnvironmentError(`kind could not start the cluster:\n${causeIn(saidBy(error))}`);
  });
  await load();
}

/** One node at a time, which leaves kind a core. The control plane's is the busiest at first, and comes last. */
async function loadPodImages({ invocation, engine, cluster, pods }: Start): Promise<void> {
  const nodes = await nodesOf(engine, cluster);
  const ordered = ['worker', 'control-plane'].flatMap((role) =>
    nodes.filter((one) => one.startsWith(`${cluster.name}-${role}`)),
  );
  for (const node of ordered) await Promise.all(pods.map((pod) => loadImage(invocation, engine, cluster, pod, [node])));
}
