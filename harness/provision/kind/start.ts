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

/** For each role, the step of kind's in which its nodes have nothing else to do. */
const idleDuring = {
  worker: 'Starting control-plane',
  'control-plane': 'Joining worker nodes',
};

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

/** Runs `kind create cluster`, and gives each node the pods' images while kind is at work on the others. */
async function boot({ invocation, engine, cluster, node, pods }: Start, kind: string): Promise<void> {
  const { name, target } = cluster;
  const image = await nameForKind(engine, node.reference);
  // kind always mounts this folder, and Podman refuses a source that is missing.
  if (isRoot() && !existsSync('/lib/modules')) await mkdir('/lib/modules');

  const loadOnto = async (role: string): Promise<void> => {
    const nodes = (await nodesOf(engine, cluster)).filter((one) => one.startsWith(`${name}-${role}`));
    if (nodes.length > 0) await Promise.all(pods.map((pod) => loadImage(invocation, engine, cluster, pod, nodes)));
  };
  const loadings = new Map<string, Promise<void>>();
  const load = (role: string): Promise<void> => {
    const loading = loadings.get(role) ?? loadOnto(role);
    loadings.set(role, loading);
    return loading;
  };
  const files = ['--config', clusterPath(name, 'kind-config.json'), '--kubeconfig', target.access.kubeconfig];
  await runProgram(kind, ['create', 'cluster', '--name', name, '--image', image, '--retain', ...files], {
    env: engine.env,
    signal: invocation.signal,
    errorLines: Infinity,
    // A failure here is reported by the await below.
    onProgress(text) {
      for (const [role, step] of Object.entries(idleDuring)) if (text.includes(step)) load(role).catch(() => undefined);
    },
  }).catch((error: unknown) => {
    throw new EnvironmentError(`kind could not start the cluster:\n${causeIn(saidBy(error))}`);
  });
  await Promise.all(Object.keys(idleDuring).map(load));
}
