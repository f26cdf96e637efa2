// What each of MicroShift's two nodes is configured with, by path.
import { toYaml } from '../../base/kubectl-yaml.ts';
import { canRaiseLimits, hardLimit } from '../machine.ts';

export type Files = Record<string, string>;

export interface NodeAddress {
  name: string;
  ip: string;
}

export const dataFolder = '/var/lib/microshift';

/** MicroShift's defaults: the range of its pods, and the address at which they reach its API server. */
const podRange = '10.42.0.0/16';
export const apiAddress = '10.44.0.0';

export const adminKubeconfig = '/etc/kubernetes/admin.conf';
export const kubeletAuthorities = '/etc/kubernetes/kubelet-ca.crt';

/** For a kubelet in our node image. The runtime is named since, through a link to it, the kubelet evicts nothing. */
function inAContainer(): object {
  return {
    containerRuntimeEndpoint: 'unix:///run/containerd/containerd.sock',
    failCgroupV1: false,
    failSwapOn: false,
    cgroupDriver: 'cgroupfs',
    cgroupRoot: '/',
    cgroupsPerQOS: false,
    // The disk is the host's, and the images cannot be pulled again.
    imageGCHighThresholdPercent: 100,
    evictionHard: { 'nodefs.available': '0%', 'nodefs.inodesFree': '0%', 'imagefs.available': '0%' },
    ...(!canRaiseLimits() && { oomScoreAdj: 0, maxOpenFiles: hardLimit('open files') }),
  };
}

function service(...lines: string[]): string {
  return ['[Service]', ...lines, ''].join('\n');
}

/** It stands in for OVN, which is an image to pull. The table of connections belongs to the host. */
const kubeProxy: Files = {
  '/etc/systemd/system/kube-proxy.service': service(
    `ExecStart=/usr/bin/kube-proxy --kubeconfig=${adminKubeconfig} --cluster-cidr=${podRange} --oom-score-adj=0 ` +
      '--conntrack-max-per-core=0 --conntrack-tcp-timeout-established=0 --conntrack-tcp-timeout-close-wait=0',
    'Restart=always',
  ),
};

export function controlPlaneFiles({ name, ip }: NodeAddress): Files {
  return {
    ...kubeProxy,
    '/etc/microshift/config.yaml': toYaml({
      node: { hostnameOverride: name, nodeIP: ip },
      network: { cniPlugin: 'none' },
      storage: { driver: 'none', optionalCsiComponents: ['none'] },
      ingress: { status: 'Removed' },
      telemetry: { status: 'Disabled' },
      kubelet: inAContainer(),
    }),
    '/etc/systemd/system/microshift.service': service(
      'Type=notify',
      'ExecStartPre=/bin/sh -c "mkdir -p /run/crio && ln -sf /run/containerd/containerd.sock /run/crio/crio.sock"',
      'ExecStart=/usr/bin/microshift run --multinode=false',
      'Delegate=yes',
      'TasksMax=infinity',
      // As in MicroShift's own unit.
      'TimeoutStartSec=4m',
    ),
  };
}

/** A plain kubelet, which asks MicroShift for its certificates. `wanted` is what the checks' needs ask of it. */
export function workerFiles({ ip }: NodeAddress, wanted: object): Files {
  return {
    ...kubeProxy,
    '/var/lib/kubelet/kubeadm-flags.env': `KUBELET_KUBEADM_ARGS=--node-ip=${ip}\n`,
    '/var/lib/kubelet/config.yaml': toYaml({
      apiVersion: 'kubelet.config.k8s.io/v1beta1',
      kind: 'KubeletConfiguration',
      authentication: { x509: { clientCAFile: kubeletAuthorities } },
      serverTLSBootstrap: true,
      ...inAContainer(),
      ...wanted,
    }),
  };
}
