import { Inconclusive, kindOf, type Scene } from 'kube-relapse';

/** For a fault, which cannot know the unique name of the check's kind: patches the object that was applied last. */
export function patchLastApplied({ place, cluster, namespace }: Scene, patch: object): Promise<unknown> {
  const last = place.recorder.applied.at(-1);
  if (!last?.metadata.name) throw new Inconclusive('the check has applied nothing');
  const address = { kind: kindOf(last), namespace, name: last.metadata.name };
  return cluster.client.patch(address, patch, { fieldManager: 'meddler' });
}
