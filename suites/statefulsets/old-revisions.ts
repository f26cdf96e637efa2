import type { ControllerRevision } from 'kube-relapse';

/**
 * A revision as Kubernetes stored it up to 1.33, with a null creationTimestamp in its template. The controller compares
 * bytes, so the keys keep the sorted order that it writes.
 */
export function asStoredBy133({ metadata: { name, labels }, data, ...rest }: ControllerRevision): ControllerRevision {
  const patch = structuredClone(data) as { spec: { template: { metadata: object } } };
  const { template } = patch.spec;
  const fields = Object.entries({ ...template.metadata, creationTimestamp: null });
  template.metadata = Object.fromEntries(fields.toSorted(([one], [other]) => (one < other ? -1 : 1)));
  return { ...rest, metadata: { name, labels }, data: patch };
}
