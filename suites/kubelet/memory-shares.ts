import type { Node } from 'kube-relapse';

/** Resources that request this percentage of what a node can give its pods, rounded up in the node's own unit. */
export function memoryShare({ status }: Node, percent: number): { requests: { memory: string } } {
  const whole = status?.allocatable?.memory ?? '';
  return { requests: { memory: whole.replace(/^\d+/, (count) => String(Math.ceil((Number(count) * percent) / 100))) } };
}
