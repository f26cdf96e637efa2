import semver from 'semver';
import { stringify } from 'yaml';
import { z } from 'zod';
import { readValidated } from '../kube/documents.ts';
import { etcdVersion } from './offline/base-image.ts';

const patches = z.array(z.string()).default([]);

/** Only the parts that we add to; kind judges the rest. */
const kindConfigSchema = z.looseObject({
  kind: z.literal('Cluster'),
  networking: z.looseObject({}).optional(),
  kubeadmConfigPatches: patches,
  nodes: z
    .array(
      z.looseObject({ role: z.string(), kubeadmConfigPatches: patches, extraMounts: z.array(z.unknown()).default([]) }),
    )
    .min(1),
});
export type KindConfig = z.infer<typeof kindConfigSchema>;

export function readKindConfig(file: string): Promise<KindConfig> {
  return readValidated(file, kindConfigSchema);
}

export interface Circumstances {
  version: string;
  builtFromPackages: boolean;
  /** Set where the machine cannot raise its limits. */
  openFilesLimit?: number;
  /** A folder that holds `shortRestartCap`. */
  patchFolder: string;
}

/** A kubeadm patch for one node's kubelet. 20 s lets a check see 10 s doubled once and then clamped. */
export const shortRestartCap = {
  file: 'kubeletconfiguration+merge.yaml',
  text: stringify({
    featureGates: { KubeletCrashLoopBackOffMax: true },
    crashLoopBackOff: { maxContainerRestartPeriod: '20s' },
  }),
};

/** The one place where the cluster's shape is fitted to a release, a node image and a machine. */
export function adaptKindConfig(original: KindConfig, circumstances: Circumstances): KindConfig {
  const { version, builtFromPackages, openFilesLimit, patchFolder } = circumstances;
  const config = structuredClone(original);
  const patch = (kind: string, fields: object): void => {
    config.kubeadmConfigPatches.push(stringify({ kind, ...fields }));
  };
  const controllerManager = (extraArgs: object): void =>
    patch('ClusterConfiguration', { controllerManager: { extraArgs } });

  if (semver.lt(version, '1.32.0')) {
    // An unknown controller's name stops the controller manager from starting.
    const unknownController = /,selinux-warning-controller/g;
    config.kubeadmConfigPatches = config.kubeadmConfigPatches.map((text) => text.replace(unknownController, ''));
  }
  if (semver.satisfies(version, '1.32.x')) controllerManager({ 'feature-gates': 'SELinuxChangePolicy=true' });

  const worker = config.nodes.findLast((node) => node.role === 'worker');
  if (worker && semver.gte(version, '1.32.0')) {
    const directory = '/kind/short-restart-cap';
    worker.extraMounts.push({ hostPath: patchFolder, containerPath: directory, readOnly: true });
    worker.kubeadmConfigPatches.push(stringify({ kind: 'JoinConfiguration', patches: { directory } }));
  }

  // From 1.35 the kubelet refuses a cgroup v1 host unless told otherwise.
  if (semver.gte(version, '1.35.0')) patch('KubeletConfiguration', { failCgroupV1: false });

  if (builtFromPackages) {
    config.networking = { ...config.networking, disableDefaultCNI: true };
    patch('ClusterConfiguration', {
      etcd: { local: { imageRepository: 'localhost/kube-relapse', imageTag: etcdVersion } },
    });
    // No package has a CoreDNS that reads kubeadm's Corefile, and both phases would try to pull.
    patch('InitConfiguration', { patches: { directory: '/kind/patches' }, skipPhases: ['preflight', 'addon/coredns'] });
    patch('KubeletConfiguration', { cgroupDriver: 'cgroupfs', cgroupRoot: '/', cgroupsPerQOS: false });
  }

  if (openFilesLimit !== undefined) {
    patch('KubeletConfiguration', { oomScoreAdj: 0, maxOpenFiles: openFilesLimit });
    patch('KubeProxyConfiguration', { oomScoreAdj: 0 });
  }
  return config;
}
