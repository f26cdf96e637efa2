import { Inconclusive, Unmet } from '../judge/outcomes.ts';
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
import type { ControlPlaneComponent, SpareControlPlane } from '../provision/kind/spare-control-plane.ts';
import { need, type Cluster, type Need } from './cluster.ts';
import { leaveToDisrupt, usableNodes } from './needs.ts';
import type { SharedRestart, Stoppable } from './shared-restart.ts';

export interface Restartable {
  /** Resolves once the new process is there. The checks that run together share one restart, so it may wait for them. */
  restart(whileStopped?: () => Promise<unknown>): Promise<void>;
}

export interface RestartableKubelet extends Restartable {
  node: Node;
  /** Runs a command as root in the node's container, and resolves to its output. */
  run(command: string[]): Promise<string>;
}

export interface Crashable {
  /** Go's panic and its stack if the component has crashed, and '' while it runs. */
  panicOf(component: ControlPlaneComponent): Promise<string>;
  /** Crashes it with a signal, for a fault. */
  abort(component: ControlPlaneComponent): Promise<void>;
  /** Writes an object into etcd under a key such as /registry/pods/NAMESPACE/NAME, as an older release left it. */
  store(key: string, object: object): Promise<void>;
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
      restart: restartOf(cluster.restartSharedBy(kubeletRestart), onNodes(engine, [name], kubelet)),
    };
  },
});

export const controllerManagerRestart: Need<Restartable> = need({
  name: 'a controller manager that may be restarted',
  alone: 'controller manager restart',
  async find(cluster) {
    const shared = cluster.restartSharedBy(controllerManagerRestart);
    if (cluster.spare) return { restart: restartOf(shared, onSpare(cluster.spare, 'kube-controller-manager')) };
    const engine = await ownEngine(cluster, 'the controller manager');
    const labelSelector = 'component=kube-controller-manager';
    const pods = await cluster.client.list({ kind: Pod, namespace: 'kube-system', labelSelector });
    const nodes = pods.flatMap(({ spec }) => spec?.nodeName ?? []);
    if (nodes.length === 0) throw new Unmet('no pod runs the controller manager', onKindOnly);
    return { restart: restartOf(shared, onNodes(engine, nodes, controllerManager)) };
  },
});

export const mayCrash: Need<Crashable> = need({
  name: 'a control plane that may crash',
  alone: true,
  spare: 'control plane',
  async find({ run, spare }) {
    if (run.target.provider !== 'kind') {
      const why = 'it may crash the control plane, which the suite risks only on a kind cluster that it started';
      throw new Unmet(why, onKindOnly);
    }
    const plane = (): SpareControlPlane => {
      if (!spare)
        throw new Inconclusive('only the check itself can list this need, and neither a fault nor another need');
      return spare;
    };
    return {
      abort: (component) => plane().abort(component),
      store(key, object) {
        currentStep().activity?.recorder.note('action', 'etcd', `put ${key} ${JSON.stringify(object)}`);
        return plane().store(key, object);
      },
      async panicOf(component) {
        const ending = await plane().endingOf(component);
        if (ending && !ending.panicked) throw new Inconclusive(`${component} ended with no panic: ${ending.lastWords}`);
        return ending?.lastWords ?? '';
      },
    };
  },
});

const onKindOnly =
  "Run it on the suite's own kind cluster; --kubernetes-binaries or --node-image puts your build there.";

function ownEngine({ run: { target } }: Cluster, what: string): Promise<Engine> {
  if (!target.engine)
    throw new Unmet(`it restarts ${what}, which the suite does only on a cluster that it started`, onKindOnly);
  return Engine.named(target.engine);
}

interface RunningProgram extends Stoppable {
  name: string;
  where: string;
}

function onNodes(engine: Engine, nodes: string[], program: NodeProgram): RunningProgram {
  return { name: program.process, where: nodes.join(', '), stop: () => stopProgram(engine, nodes, program) };
}

function onSpare(spare: SpareControlPlane, name: ControlPlaneComponent): RunningProgram {
  return { name, where: 'the spare control plane', stop: () => spare.stop(name).then(() => () => spare.run(name)) };
}

function restartOf(shared: SharedRestart, program: RunningProgram): Restartable['restart'] {
  return (whileStopped) => {
    const note = (text: string): void =>
      currentStep().activity?.recorder.note('action', program.name, `${text} on ${program.where}`);
    const meanwhile = async (): Promise<void> => {
      note('stopped');
      await whileStopped?.();
    };
    return shared.restart(program, meanwhile).then(() => note('started'));
  };
}
