import { Inconclusive } from '../judge/outcomes.ts';
import { aside } from '../judge/step-context.ts';
import type { KubeClient } from '../kube/client.ts';
import { Pod } from '../kube/kinds.ts';
import type { KubeObject } from '../kube/objects.ts';
import { timeouts } from '../observe/timeouts.ts';
import { ignoringAbsence } from '../sandbox/ledger.ts';
import { release } from '../sandbox/vacate.ts';
import { idleMs, type Activity } from './activity.ts';
import { addressOf, type Children } from './children.ts';
import type { Sample } from './sample.ts';
import { listed } from './snapshots.ts';
import { labelOf } from './write-log.ts';

interface Sweepable {
  scene: { cluster: { client: KubeClient } };
  sample: Sample;
  activity: Activity;
  children: Children;
  insist(verb: string, write: Sample['delete']): Promise<void>;
  mayRemove(object: KubeObject): boolean;
  noteSpared(objects: KubeObject[]): void;
}

/** Removes the sample and all that was made for it, by force where the operator does not. */
export async function sweep(audit: Sweepable): Promise<void> {
  const { sample, activity, children } = audit;
  const { client } = audit.scene.cluster;
  if (!sample.wasCreated || (!sample.exists && (await children.current()).length === 0)) return;
  if (sample.exists && !sample.latest.metadata.deletionTimestamp) {
    await children.addDescendants();
    await audit.insist('delete', () => sample.delete());
  }
  // A finalizer that has held for a whole wait is not waited for again.
  const heldMs = client.now() - Date.parse(sample.latest.metadata.deletionTimestamp ?? '') || 0;
  if (!(await activity.until('the sample to go', () => !sample.exists, heldMs > idleMs ? 0 : idleMs)))
    await aside(() => release(client, sample.latest, 'all'));
  await activity.rest();

  let left: KubeObject[] = [];
  let spared: KubeObject[] = [];
  const push = async (object: KubeObject, quietForMs: number): Promise<void> => {
    const { uid, deletionTimestamp } = object.metadata;
    if (!deletionTimestamp)
      await ignoringAbsence(client.delete(addressOf(object), { uid, propagationPolicy: 'Background' }));
    else if (quietForMs > timeouts.controller) await release(client, object, 'foreign');
  };
  const isSwept = async (quietForMs: number): Promise<boolean> => {
    const all = await children.current();
    left = all.filter((object) => audit.mayRemove(object));
    spared = all.filter((object) => !audit.mayRemove(object));
    await aside(() => Promise.all(left.map((object) => push(object, quietForMs))));
    // A pod may sit out its grace period, and is in nobody's way.
    return left.every(({ kind }) => kind === Pod.kind);
  };
  if (!(await activity.until("the sample's children to go", isSwept)))
    throw new Inconclusive(`these would not go: ${listed(left.map(labelOf))}`);
  if (spared.length > 0) audit.noteSpared(spared);
}
