import { eventually, Pod, type Scene } from 'kube-relapse';
import { verifyNoCrash } from '../crashes.ts';
import { addNode, onExtraNodes } from '../scheduling/extra-nodes.ts';
import { turnedDown } from '../scheduling/idle-pods.ts';
import { ask, claimFrom, publish } from './devices.ts';

/** Judges that the scheduler turns down a claim with two requests of this count, and lives. */
export async function verifyTooManyRefused(scene: Scene, count: number): Promise<void> {
  const node = await scene.given('there is a node', () => addNode(scene));
  await publish(scene, 'pair', { nodes: [node.name] });
  const requests = ['first', 'second'].map((name) => ({ name, exactly: { deviceClassName: 'gpu', count } }));
  const claim = claimFrom(scene, 'one', { metadata: { name: 'greedy' }, spec: { devices: { requests } } });

  await verifyNoCrash(scene, 'kube-scheduler', {
    provoke: () => ask(scene, claim, onExtraNodes(scene)),
    dealtWith: () => eventually(scene.watch(Pod, 'greedy'), turnedDown(/exceeds the claim limit/)),
    panic: /makeslice: cap out of range[^]*\(\*Allocator\)\.Allocate/,
  });
}
