import { Unmet } from '../judge/outcomes.ts';
import { currentStep } from '../judge/step-context.ts';
import { Node, Pod } from '../kube/kinds.ts';
import { Engine } from '../provision/engine/engine.ts';
import {
  controllerManager,
  kubelet,
  runOnNode,
  stopProgram,
  type NodeProgram,
} from '../provision/kind/node-programs.ts';
import { need, type Cluster, type Need } from './cluster.ts';
import { leaveToDisrupt, usableNodes } from './needs.ts';
import type { SharedRestart } from './shared-restart.ts';

export interface Restartable {
  /** Resolves once the new process is there. The checks that run together share one restart, so it may wait for them. */
  restart(whileStopped?: () => Promise<unknown>): Promise<void>;
}

export interface RestartableKubelet extends Restartable {
  node: Node;
  /** Runs a command as root in the node's container, and resolves to its output. */
  run(command: string[]): Promise<string>;
}

/** A Node makes the scheduler try every waiting pod again, which hides its retry bugs, and DaemonSets count it. */
export const extraNodes: Need<void> = need({
  name: 'leave to add Node objects',
  kinds: [Node],
  alone: 'extra nodes',
  find: (cluster) => cluster.find(leaveToDisrupt),
});

export const kubeletRestart: Need<RestartableKubelet> = need({
  name: 'a kubelet that may be restarted',
  alone: 'kubelet restart',
  async find(cluster) {
    const engine = await ownEngine(cluster, 'a kubelet');
    const [first, ...others] = await cluster.find(usableNodes);
    const node = others.at(-1) ?? first;
    const name = node.metadata.name ?? '';
    return {
      node,
      run: (command) => runOnNode(engine, name, command),
      restart: restartOf(cluster.restartSharedBy(kubeletRestart), engine, [name], kubelet),
    };
  },
});

export const controllerManagerRestart: Need<Restartable> = need({
  name: 'a controller manager that may be restarted',
  alone: 'controller manager restart',
  async find(cluster) {
    const engine = await ownEngine(cluster, 'the controller manager');
    const labelSelector = 'component=kube-controller-manager';
    const pods = await cluster.client.list({ kind: Pod, namespace: 'kube-system', labelSelector });
    const nodes = pods.flatMap(({ spec }) => spec?.nodeName ?? []);
    if (nodes.length === 0) throw new Unmet('no pod runs the controller manager', onKindOnly);
    return { restart: restartOf(cluster.restartSharedBy(controllerManagerRestart), engine, nodes, controllerManager) };
  },
});

const onKindOnly =
  "Run it on the suite's own kind cluster; --kubernetes-binaries or --node-image puts your build there.";

function ownEngine({ run: { target } }: Cluster, what: string): Promise<Engine> {
  if (!target.engine)
    throw new Unmet(`it restarts ${what}, which the suite does only on a cluster that it started`, onKindOnly);
  return Engine.named(target.engine);
}

function restartOf(
  shared: SharedRestart,
  engine: Engine,
  nodes: string[],
  program: NodeProgram,
): Restartable['restart'] {
  return (whileStopped) => {
    const note = (text: string): void =>
      currentStep().activity?.recorder.note('action', program.process, `${text} on ${nodes.join(', ')}`);
    const meanwhile = async (): Promise<void> => {
      note('stopped');
      await whileStopped?.();
    };
    return shared.restart({ stop: () => stopProgram(engine, nodes, program) }, meanwhile).then(() => note('started'));
  };
}
