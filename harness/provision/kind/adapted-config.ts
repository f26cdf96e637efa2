import semver from 'semver';
import { toYaml } from '../../base/kubectl-yaml.ts';
import { etcdVersion } from '../images/offline/base-image.ts';
import { systemImageRepository } from '../images/offline/node-image.ts';
import type { KindConfig } from './config.ts';
import { addSettings, type Asked } from './settings.ts';
import { sparePort } from './spare-control-plane.ts';

export interface Circumstances extends Asked {
  builtFromPackages: boolean;
  /** Set where the machine cannot raise its limits. */
  openFilesLimit?: number;
}

/** The one place where the cluster's shape is fitted to the checks' needs, a release, a node image and a machine. */
export function adaptKindConfig(original: KindConfig, circumstances: Circumstances): KindConfig {
  const { version, builtFromPackages, openFilesLimit } = circumstances;
  const config = structuredClone(original);
  const patch = (kind: string, fields: object): void => {
    config.kubeadmConfigPatches.push(toYaml({ kind, ...fields }));
  };

  addSettings(config, circumstances);
  publishSparePort(config);

  // From 1.35 the kubelet refuses a cgroup v1 host unless told otherwise.
  if (semver.gte(version, '1.35.0')) patch('KubeletConfiguration', { failCgroupV1: false });

  if (builtFromPackages) {
    config.networking = { ...config.networking, disableDefaultCNI: true };
    patch('ClusterConfiguration', {
      imageRepository: systemImageRepository,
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

/** On a free port of the address at which kind publishes the cluster's own API server. */
function publishSparePort({ nodes, networking }: KindConfig): void {
  const listenAddress = networking?.apiServerAddress ?? (networking?.ipFamily === 'ipv6' ? '::1' : '127.0.0.1');
  const node = nodes.find(({ role }) => role === 'control-plane');
  if (node) node.extraPortMappings = [...(node.extraPortMappings ?? []), { containerPort: sparePort, listenAddress }];
}
