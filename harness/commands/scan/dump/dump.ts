import { InputError, messageOf } from '../../../base/errors.ts';
import type { Kind, KubeObject } from '../../../kube/objects.ts';
import { counted } from '../../../report/wording.ts';
import { isClusterWide, keyOf, pluralOf, type Gap, type Reading, type Source } from '../source.ts';
import { podOf } from '../workloads.ts';
import { captureOf } from './capture-time.ts';
import { filesAt, type DumpFile } from './files.ts';
import { errorsFileOf, layoutOf, listBeside, statedVersion } from './layouts.ts';
import { readObjects } from './objects.ts';
import { dumpReader } from './reader.ts';

const namespacesShown = 6;

/** A dump or manifests: the file or folder at `location`, which the user knows as `name`. */
export function dumpAt(location: string, name: string, namespace?: string): Source {
  const all = filesAt(location, name);
  const layout = layoutOf(all);
  const capture = captureOf(all, layout.files);

  const read: Source['read'] = async (wanted, take) => {
    const keys = new Set(wanted.map(({ kind }) => keyOf(kind)));
    const contents = new Contents();
    const damage: string[] = [];
    const filled = new Set<string | undefined>();
    for (const file of layout.files) {
      const place = layout.namespaceOf(file);
      if (filled.has(listBeside(file)) || (namespace && place && place !== namespace)) continue;
      await readObjects(file, {
        redaction: () => (contents.isRedacted = true),
        list: (kind) => contents.addList(kind, place),
        object(object) {
          const own = object.metadata.namespace;
          if (namespace && own && own !== namespace) return contents.addOutsider();
          filled.add(file.path);
          const isWanted = keys.has(keyOf(object)) || (!isSaved(object) && podOf(object)?.spec?.containers);
          if (contents.addObject(object, place) && isWanted) take(object, file.name);
        },
      }).catch((error: unknown) => {
        if (file.path === '') throw error;
        damage.push(messageOf(error));
      });
    }
    contents.requireSome(name, namespace, damage);
    const gaps = new Map<string, Gap>();
    for (const { kind } of wanted) {
      const gap = collectorsGap(all, kind) ?? contents.gapOf(kind);
      if (gap) gaps.set(keyOf(kind), gap);
    }
    return { gaps, damage, ...contents.summary(`Ages count from ${capture.time}, ${capture.grounds}.`) };
  };
  const reader = dumpReader(name, read);
  return {
    name,
    isLive: false,
    namespace,
    version: statedVersion(all),
    now: () => Date.parse(capture.time),
    reader,
    read,
  };
}

function collectorsGap(files: DumpFile[], kind: Kind): Gap | undefined {
  const file = errorsFileOf(files, kind);
  return file && { cause: 'failed', reason: `The collector could not read all ${pluralOf(kind)}: see ${file.name}.` };
}

function some(names: string[]): string {
  const more = names.length > namespacesShown ? ` and ${names.length - namespacesShown} more` : '';
  return names.toSorted().slice(0, namespacesShown).join(', ') + more;
}

/** What the files turn out to hold. */
class Contents {
  isRedacted = false;
  #isSaved = false;
  #hasOutsiders = false;
  #hasUnplaced = false;
  /** For each kind, the namespaces that have a file of it. */
  readonly #kinds = new Map<string, Set<string>>();
  readonly #places = new Set<string>();
  readonly #namespaces = new Set<string>();
  readonly #uids = new Set<string>();

  addList(kind: Kind, place: string | undefined): void {
    this.#isSaved = true;
    this.#add(kind, place);
  }

  addOutsider(): void {
    this.#hasOutsiders = true;
  }

  /** False for one that was met before: a must-gather has some objects several times. */
  addObject(object: KubeObject, place: string | undefined): boolean {
    const { namespace, uid, name } = object.metadata;
    this.#isSaved ||= isSaved(object);
    this.#add(object, place);
    if (namespace) this.#namespaces.add(namespace);
    else this.#hasUnplaced ||= !isSaved(object) && !isClusterWide(object);
    return !uid || this.#uids.size < this.#uids.add([uid, object.kind, name].join()).size;
  }

  #add(kind: Kind, place: string | undefined): void {
    const places = this.#kinds.get(keyOf(kind)) ?? new Set();
    this.#kinds.set(keyOf(kind), places);
    if (place) for (const set of [places, this.#places, this.#namespaces]) set.add(place);
  }

  requireSome(name: string, namespace: string | undefined, damage: string[]): void {
    if (
      namespace &&
      !this.#namespaces.has(namespace) &&
      !this.#hasUnplaced &&
      (this.#hasOutsiders || damage.length === 0)
    )
      throw new InputError(`${name} holds nothing of a namespace "${namespace}". Check the name after --namespace.`);
    if (this.#kinds.size > 0) return;
    const remedy = 'Give a must-gather, a support bundle, what kubectl printed as YAML or JSON, or rendered manifests.';
    throw new InputError([`${name} holds no object of Kubernetes. ${remedy}`, ...damage.slice(0, 3)].join('\n'));
  }

  gapOf(kind: Kind): Gap | undefined {
    const places = this.#kinds.get(keyOf(kind));
    if (!places) return { cause: 'absent', reason: `The files have no ${pluralOf(kind)}.` };
    // Collectors write no file for a custom kind in a namespace that has none of it.
    const isAlwaysListed = places.size > 0 && /^(v1$|\w+(\.k8s\.io)?\/)/.test(kind.apiVersion);
    const lacking = isAlwaysListed ? [...this.#places].filter((place) => !places.has(place)) : [];
    if (lacking.length === 0) return undefined;
    return { cause: 'absent', reason: `The files have no ${pluralOf(kind)} of ${some(lacking)}.` };
  }

  summary(ages: string): Pick<Reading, 'isManifests' | 'notes'> {
    if (!this.#isSaved) return { isManifests: true, notes: ['Manifests have no state, so no symptom was looked for.'] };
    const namespaces = [...this.#namespaces];
    const notes = [
      `Only what the dump holds was seen: ${counted(namespaces.length, 'namespace')}${namespaces.length > 0 ? ` (${some(namespaces)})` : ''}. ${ages}`,
      ...(this.isRedacted ? ['The collector hid some values, which could therefore not be tested.'] : []),
    ];
    return { isManifests: false, notes };
  }
}

/** Whether it has been in a cluster. */
function isSaved({ metadata, status }: KubeObject & { status?: { phase?: string; conditions?: unknown[] } }): boolean {
  const { uid, resourceVersion, creationTimestamp, deletionTimestamp } = metadata;
  return !!(
    uid ||
    resourceVersion ||
    creationTimestamp ||
    deletionTimestamp ||
    status?.phase ||
    status?.conditions?.length
  );
}
