import type { KubeClient } from '../kube/client.ts';
import { kindOf, Namespace, Pod } from '../kube/kinds.ts';
import { runLabel } from '../kube/labels.ts';
import type { KubeObject } from '../kube/objects.ts';
import { ignoringAbsence } from './ledger.ts';
import type { Place } from './place.ts';
import { podIn } from './platform/pods.ts';
import type { Run } from './run.ts';

/** What goes when a check ends. A cluster that is thrown away can be spared the rest. */
export type Removal = 'namespace' | 'pods' | 'nothing';

/** After a check's verdict: undoes what it did outside its namespace, faults included, then starts the removal. */
export async function vacate(run: Run, place: Place, removal: Removal): Promise<void> {
  const { client, ledger } = run;
  const { debts, namespace, recorder } = place;
  for (const entry of debts.toReversed()) await ledger.settle(entry);
  if (removal === 'nothing') return;
  if (removal === 'pods') return removePods(client, place);
  await deleteNamespace(client, namespace);
  const ours = recorder.recordings
    .flatMap((recording) => recording.current())
    .filter(({ metadata }) => metadata.namespace === namespace && metadata.labels?.[runLabel] === run.runId);
  await Promise.all(ours.map((object) => release(client, object, 'foreign')));
}

/** And first whatever would make more. */
async function removePods(client: KubeClient, { namespace, recorder }: Place): Promise<void> {
  const makers = recorder.applied.filter((manifest) => manifest.kind !== Pod.kind && podIn(manifest));
  const kinds = new Map(makers.map((maker) => [maker.kind, kindOf(maker)]));
  await Promise.all(
    [...kinds.values()].map((kind) => client.deleteAll({ kind, namespace }, { propagationPolicy: 'Background' })),
  );
  if (recorder.current(Pod).length > 0) await client.deleteAll({ kind: Pod, namespace }, { gracePeriodSeconds: 1 });
}

export async function deleteNamespace(client: KubeClient, namespace: string): Promise<void> {
  await ignoringAbsence(client.delete({ kind: Namespace, name: namespace }));
  // One second rather than none, so that the kubelet still unmounts a pod's volumes before the pod goes.
  await client.deleteAll({ kind: Pod, namespace }, { gracePeriodSeconds: 1 });
}

/** Such a finalizer is a fixture's or an operator's, whom nobody will hear from again. */
export function isForeign(finalizer: string): boolean {
  return !/(^|\.)(kubernetes|k8s)\.io\//.test(finalizer);
}

/** Removes finalizers. */
export async function release(client: KubeClient, object: KubeObject, which: 'foreign' | 'all'): Promise<void> {
  const { name = '', namespace, uid, finalizers = [] } = object.metadata;
  const kept = which === 'all' ? [] : finalizers.filter((finalizer) => !isForeign(finalizer));
  if (kept.length === finalizers.length) return;
  await ignoringAbsence(
    client.patch({ kind: kindOf(object), namespace, name }, { metadata: { uid, finalizers: kept } }),
  );
}
