export type { KubeConfig, V1Status } from '@kubernetes/client-node';
export { Exec } from '@kubernetes/client-node/dist/exec.js';
export { PortForward } from '@kubernetes/client-node/dist/portforward.js';
