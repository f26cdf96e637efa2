import type { Address, Kind, KubeObject, Scope } from '../../../kube/objects.ts';
import type { KubeReader, Snapshot } from '../../../kube/reader.ts';
import { selecting } from '../field-selector.ts';
import { keyOf, type Source } from '../source.ts';

/** What a symptom's `confirm` is given for a dump. Whatever the dump cannot answer throws, and so counts as not seen. */
export function dumpReader(name: string, read: Source['read']): KubeReader {
  const loaded = new Map<string, Promise<KubeObject[]>>();
  const load = async (kind: Kind): Promise<KubeObject[]> => {
    const objects: KubeObject[] = [];
    const gap = (await read([{ kind }], (object) => keyOf(object) === keyOf(kind) && objects.push(object))).gaps.get(
      keyOf(kind),
    );
    if (gap) throw new Error(gap.reason);
    return objects;
  };
  const list = async ({ kind, namespace, name: only, labelSelector, fieldSelector }: Scope): Promise<KubeObject[]> => {
    const objects = loaded.get(keyOf(kind)) ?? load(kind);
    loaded.set(keyOf(kind), objects);
    const [isSelected, isLabelled] = [selecting(fieldSelector), labelled(labelSelector)];
    return (await objects).filter(
      (object) =>
        (!only || object.metadata.name === only) &&
        (!namespace || (object.metadata.namespace ?? namespace) === namespace) &&
        isSelected(object) &&
        isLabelled(object),
    );
  };
  const snapshot = async (scope: Scope, options: Pick<Scope, 'fieldSelector'> = {}): Promise<Snapshot<KubeObject>> => ({
    items: (await list(scope)).filter(selecting(options.fieldSelector)),
    resourceVersion: '',
  });
  const find = async (address: Address): Promise<KubeObject | undefined> => (await list(address))[0];
  const answers: Record<string | symbol, unknown> = {
    server: name,
    list,
    snapshot,
    find,
    serves: (kind: Kind) => list({ kind }).then(() => true),
    async *pages(scope: Scope, options?: Pick<Scope, 'fieldSelector'>) {
      yield await snapshot(scope, options);
    },
    get: async (address: Address) =>
      (await find(address)) ?? Promise.reject(new Error(`The dump has no ${address.kind.kind} "${address.name}".`)),
  };
  return new Proxy({} as KubeReader, {
    get: (_target, member) =>
      answers[member] ??
      (() => {
        throw new Error(`Only a live cluster can be asked for its ${String(member)}, which some symptoms need.`);
      }),
  });
}

function labelled(selector = ''): (object: KubeObject) => boolean {
  const terms = selector
    .split(/,(?![^(]*\))/)
    .filter(Boolean)
    .map((term) => {
      const [, not, key = '', operator, values] =
        /^\s*(!?)([\w./-]+)\s*(!=|==?|in\b|notin\b)?\s*\(?([^)]*)/.exec(term) ?? [];
      const isWanted = !not && operator !== '!=' && operator !== 'notin';
      return { key, isWanted, values: operator && values?.split(',').map((value) => value.trim()) };
    });
  return ({ metadata: { labels = {} } }) =>
    terms.every(
      ({ key, isWanted, values }) => (key in labels && (!values || values.includes(labels[key] ?? ''))) === isWanted,
    );
}
