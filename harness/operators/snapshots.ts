import type { KubeObject } from '../kube/objects.ts';
import { labelOf } from './write-log.ts';

/** What some objects hold: by object, then by field, each value as JSON. */
export type Snapshot = Map<string, Map<string, string>>;

/** One way in which two snapshots differ. With no field, the object is in only one of them. */
export interface Difference {
  object: string;
  field?: string;
  was?: string;
  is?: string;
}

/** Kubernetes' own controllers count in these. */
const counters = /deployment\.kubernetes\.io\/|deprecated\.daemonset\.template\.generation/;

/** `sampleUid` is new with each sample, so it is written as a word. That of an earlier sample stays, and shows. */
export function snapshotOf(objects: KubeObject[], sampleUid: string): Snapshot {
  const snapshot: Snapshot = new Map();
  for (const object of objects) {
    const { metadata, status: _, apiVersion: __, kind: ___, ...rest } = object as KubeObject & { status?: unknown };
    const { labels, annotations, finalizers, ownerReferences } = metadata;
    const owners = ownerReferences?.map(({ kind, name, uid }) => ({ name: `${kind}/${name}`, uid }));
    const text = JSON.stringify({ ...rest, metadata: { kind: object.kind, labels, annotations, finalizers, owners } });
    const fields = flatten(JSON.parse(sampleUid ? text.replaceAll(sampleUid, 'SAMPLE') : text), '').filter(
      ([path]) => !counters.test(path),
    );
    const label = labelOf(object);
    const twins = [...snapshot.keys()].filter((key) => key === label || key.startsWith(`${label} #`)).length;
    snapshot.set(twins > 0 ? `${label} #${twins + 1}` : label, new Map(fields));
  }
  return snapshot;
}

function flatten(value: unknown, path: string): [string, string][] {
  // An empty rule can mean "allow all", where none means the opposite.
  if (typeof value !== 'object' || value === null || Object.keys(value).length === 0)
    return [[path, JSON.stringify(value)]];
  if (!Array.isArray(value))
    return Object.entries(value).flatMap(([key, one]) => flatten(one, path ? `${path}.${key}` : key));
  // A list with names is often built from a map, in no fixed order.
  const names = value.map((item) => (item as { name?: unknown } | null)?.name);
  const isNamed = names.every((name) => typeof name === 'string') && new Set(names).size === names.length;
  return value.flatMap((item, index) => flatten(item, `${path}[${isNamed ? String(names[index]) : index}]`));
}

export function differences(before: Snapshot, after: Snapshot): Difference[] {
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((object): Difference[] => {
    const [one, other] = [before.get(object), after.get(object)];
    if (!one || !other) return [{ object, was: one && 'there', is: other && 'there' }];
    return [...new Set([...one.keys(), ...other.keys()])]
      .map((field) => ({ object, field, was: one.get(field), is: other.get(field) }))
      .filter(({ was, is }) => was !== is);
  });
}

const kindIn = ({ object }: Difference): string => object.split(' ')[0] ?? '';

/** Takes out what also differs between healthy runs. Objects whose names are new each time are only counted. */
export function unmasked(found: Difference[], noise: Difference[]): Difference[] {
  const renamed = new Set(noise.filter(({ field }) => !field).map(kindIn));
  const surplus = (kind: string): number =>
    found.filter((one) => !one.field && kindIn(one) === kind).reduce((sum, { is }) => sum + (is ? 1 : -1), 0);
  return found.filter((one) =>
    one.field
      ? !noise.some(({ object, field }) => object === one.object && field === one.field)
      : !renamed.has(kindIn(one)) || surplus(kindIn(one)) !== 0,
  );
}

/** Enough to tell one finding from another. */
const mostNamed = 4;

export function describeDifferences(found: Difference[]): string {
  // Any text may be a password, in a ConfigMap or a variable as well as in a Secret.
  const isPlain = (value: string | undefined): boolean => !value?.startsWith('"');
  return listed(
    found.map(({ object, field, was, is }) => {
      if (!field) return `${object} is ${is ? 'extra' : 'missing'}`;
      if (!was || !is) return `${object} ${is ? 'has an extra' : 'lacks'} ${field}`;
      return isPlain(was) && isPlain(is)
        ? `${object} has ${field}: ${is}, not ${was}`
        : `${object} has another ${field}`;
    }),
  );
}

export function listed(items: string[]): string {
  return [
    ...items.slice(0, mostNamed),
    ...(items.length > mostNamed ? [`and ${items.length - mostNamed} more`] : []),
  ].join('; ');
}
