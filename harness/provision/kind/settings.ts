import { load } from 'js-yaml';
import mergePatch from 'json-merge-patch';
import semver from 'semver';
import { z } from 'zod';
import { toYaml } from '../../base/kubectl-yaml.ts';
import { spareNodeKey, type KindConfig } from './config.ts';

export const kindSettingsSchema = z.strictObject({
  /** A semver range. Elsewhere the settings are left out, since a component refuses a name that it does not know. */
  releases: z
    .string()
    .refine((text) => semver.validRange(text) !== null, 'expected a range such as ">=1.32.0"')
    .optional(),
  admissionPlugins: z.array(z.string()).optional(),
  /** Of the controller manager. */
  controllers: z.array(z.string()).optional(),
  featureGates: z.record(z.string(), z.boolean()).optional(),
  /** The API server's switches for API versions, such as `'resource.k8s.io/v1beta2': 'true'`. */
  runtimeConfig: z.record(z.string(), z.string()).optional(),
  /** Fields of a KubeletConfiguration, for the last worker alone, so that the other nodes stay stock. */
  workerKubelet: z.record(z.string(), z.unknown()).optional(),
});

/** What a need asks of a kind cluster. */
export type KindSettings = z.infer<typeof kindSettingsSchema>;

/** The flags that hold a list, with what kubeadm puts there when no patch does. */
const lists = [
  { key: 'admissionPlugins', component: 'apiServer', flag: 'enable-admission-plugins', stock: 'NodeRestriction' },
  { key: 'controllers', component: 'controllerManager', flag: 'controllers', stock: '*,bootstrapsigner,tokencleaner' },
] as const;

export const workerKubeletFile = 'kubeletconfiguration+merge.yaml';

export interface Asked {
  settings: KindSettings[];
  version: string;
  /** A config that the user wrote decides for itself which admission plugins and controllers run. */
  usersOwnConfig: boolean;
  /** The folder that holds `workerKubeletFile`. */
  patchFolder: string;
}

function inForce({ settings, version }: Pick<Asked, 'settings' | 'version'>): KindSettings[] {
  return settings.filter(({ releases = '*' }) => semver.satisfies(version, releases));
}

/** What the needs ask of the last worker's KubeletConfiguration. */
export function workerKubeletFields(asked: Pick<Asked, 'settings' | 'version'>): object {
  const patches = inForce(asked).flatMap(({ workerKubelet }) => workerKubelet ?? []);
  return patches.reduce<unknown>((all, one) => mergePatch.apply(all, structuredClone(one)), {}) as object;
}

export function addSettings(config: KindConfig, asked: Asked): void {
  for (const list of lists) fitList(config, list, asked);

  const gates = inForce(asked).flatMap(({ featureGates = {} }) => Object.entries(featureGates));
  if (gates.length > 0) config.featureGates = { ...Object.fromEntries(gates), ...config.featureGates };

  const apis = inForce(asked).flatMap(({ runtimeConfig = {} }) => Object.entries(runtimeConfig));
  if (apis.length > 0) config.runtimeConfig = { ...Object.fromEntries(apis), ...config.runtimeConfig };

  const worker = config.nodes.findLast(({ role, labels }) => role === 'worker' && !labels?.[spareNodeKey]);
  if (worker && Object.keys(workerKubeletFields(asked)).length > 0) {
    const directory = '/kind/worker-kubelet';
    worker.extraMounts.push({ hostPath: asked.patchFolder, containerPath: directory, readOnly: true });
    worker.kubeadmConfigPatches.push(toYaml({ kind: 'JoinConfiguration', patches: { directory } }));
  }
}

function fitList(config: KindConfig, { key, component, flag, stock }: (typeof lists)[number], asked: Asked): void {
  const wanted = inForce(asked).flatMap((settings) => settings[key] ?? []);
  const unknown = asked.settings.flatMap((settings) => settings[key] ?? []).filter((name) => !wanted.includes(name));
  config.kubeadmConfigPatches = config.kubeadmConfigPatches.map((text) =>
    unknown.reduce((rest, name) => rest.replaceAll(`,${name}`, ''), text),
  );
  if (asked.usersOwnConfig) return;

  const written = config.kubeadmConfigPatches.flatMap(
    (text) =>
      (load(text) as Record<string, { extraArgs?: Record<string, string> }>)[component]?.extraArgs?.[flag] ?? [],
  );
  const present = (written.at(-1) ?? stock).split(',');
  if (wanted.every((name) => present.includes(name))) return;
  const extraArgs = { [flag]: [...new Set([...present, ...wanted])].join() };
  config.kubeadmConfigPatches.push(toYaml({ kind: 'ClusterConfiguration', [component]: { extraArgs } }));
}
