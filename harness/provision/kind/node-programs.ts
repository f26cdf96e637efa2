import type { Engine } from '../engine/engine.ts';

/** How to stop and start one of Kubernetes' programs, in a node's own shell. */
export interface NodeProgram {
  /** As `pidof` knows it. */
  process: string;
  stop: string;
  start: string;
}

export const kubelet: NodeProgram = {
  process: 'kubelet',
  stop: 'systemctl stop kubelet',
  start: 'systemctl start kubelet',
};

const manifest = '/etc/kubernetes/manifests/kube-controller-manager.yaml';
const putAside = '/etc/kubernetes/kube-controller-manager.stopped';

/** The kubelet runs it for as long as its manifest is there. Were it killed instead, each restart would wait longer. */
export const controllerManager: NodeProgram = {
  process: 'kube-controller-manager',
  stop: `mv ${manifest} ${putAside}`,
  start: `if [ -e ${putAside} ]; then mv ${putAside} ${manifest}; fi`,
};

/** A kubelet takes up to 20 s to notice a manifest, and as long again to act on a busy machine. */
const patienceSeconds = 90;

/** If the run is killed meanwhile, the node starts the program by itself after this long. No scene waits longer. */
const longestStopSeconds = 180;

/** In the environment of a program of the spare control plane. */
export const spareMark = 'SPARE_CONTROL_PLANE';

/** A shell command that prints the process id of the cluster's own copy of a program, and fails if none runs. */
export function pidOf(name: string): string {
  return `{ for pid in $(pidof ${name}); do grep -qas ${spareMark} /proc/$pid/environ || echo $pid; done; } | grep -m 1 .`;
}

export function runOnNode(engine: Engine, node: string, command: string[]): Promise<string> {
  return engine.run(['exec', node, ...command]);
}

/** Stops it on each of these nodes, and resolves to the way to start it again. */
export async function stopProgram(engine: Engine, nodes: string[], program: NodeProgram): Promise<() => Promise<void>> {
  const onEach = async (...lines: string[]): Promise<void> => {
    await Promise.all(nodes.map((node) => runOnNode(engine, node, ['sh', '-ec', lines.join('\n')])));
  };
  const until = (test: string): string =>
    `timeout ${patienceSeconds} sh -c 'until ${test} >/dev/null; do sleep 0.2; done' || { echo 'gave up on: ${test}'; exit 1; }`;
  const watchdog = `/run/restart-${program.process}.pid`;
  const start = (): Promise<void> =>
    onEach(program.start, `kill -TERM -$(cat ${watchdog}) 2>/dev/null || true`, until(pidOf(program.process)));
  try {
    await onEach(
      `setsid sh -c 'echo $$ >${watchdog}; sleep ${longestStopSeconds}; ${program.start}' </dev/null >/dev/null 2>&1 &`,
      program.stop,
      until(`! ${pidOf(program.process)}`),
    );
  } catch (error) {
    await start().catch(() => undefined);
    throw error;
  }
  return start;
}
