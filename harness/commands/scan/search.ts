import { messageOf } from '../../base/errors.ts';
import type { Lookup, ScanTest, Suspect } from '../../check/symptom.ts';
import { Pod } from '../../kube/kinds.ts';
import type { Kind, KubeObject } from '../../kube/objects.ts';
import { selecting } from './field-selector.ts';
import { keyOf, type Reading, type Source, type Wanted } from './source.ts';
import { isSpent, nameOf, ownerOf, podOf, workloads, type ObjectName } from './workloads.ts';

/** What one function kept of the objects that it saw. */
export interface Kept {
  kinds: Kind[];
  suspects: Suspect[];
  /** The first object that it threw on. */
  failure?: string;
}

/** The outcome of the one pass over a source. */
export interface Search extends Reading {
  /** For each test, and each lookup. */
  keptBy(user: ScanTest | Lookup): Kept;
  workloadOf(object: ObjectName): ObjectName;
  fileOf(object: ObjectName): string | undefined;
  /** How many objects of each kind were read. */
  counts: Record<string, number>;
}

interface Sieve extends Kept {
  keep(object: KubeObject): unknown;
  fieldSelector?: string;
  /** It asks what would happen, so it sees templates as pods, and nothing that is over. */
  looksAhead: boolean;
  /** The workloads that it has kept, where one pod of each is enough. */
  named?: Set<string>;
}

const podKey = keyOf(Pod);
const workloadKeys = new Set(workloads.map(keyOf));

/** However many tests look at a kind, the source is asked for it once. */
export async function search(source: Source, tests: ScanTest[], lookups: Lookup[]): Promise<Search> {
  const sieves = sievesOf(tests, lookups);
  const byKind = new Map<string, { kind: Kind; sieves: Sieve[] }>();
  for (const sieve of sieves.values()) {
    for (const kind of sieve.kinds) {
      const { sieves: others = [], kind: first = kind } = byKind.get(keyOf(kind)) ?? {};
      byKind.set(keyOf(kind), { kind: first, sieves: [...others, sieve] });
    }
  }
  const wanted = [...byKind.values()].map(({ kind, sieves: own }): Wanted => {
    const [fieldSelector, ...others] = new Set(own.map((sieve) => sieve.fieldSelector));
    return { kind, fieldSelector: others.length === 0 ? fieldSelector : undefined };
  });
  const ofTemplates = [...sieves.values()].filter(takesTemplates);
  const origins = new WeakMap<ObjectName, { owner?: ObjectName; file?: string }>();
  const owners = new Map<string, ObjectName>();
  const counts: Record<string, number> = {};

  const reading = await source.read(wanted, (object, file) => {
    const { kind, metadata } = object;
    const key = keyOf(object);
    counts[kind] = (counts[kind] ?? 0) + 1;
    const name: ObjectName = {
      kind,
      namespace: metadata.namespace,
      name: metadata.name || metadata.generateName || '(no name)',
    };
    const owner = ownerOf(object);
    const isWorkload = workloadKeys.has(key) || !byKind.has(key);
    if (isWorkload && owner) owners.set(nameOf(name), owner);
    const template = isWorkload ? podOf(object) : undefined;
    const spent = isSpent(object);
    for (const sieve of byKind.get(key)?.sieves ?? ofTemplates) {
      const seen = isWorkload && takesTemplates(sieve) ? template : object;
      if (!seen || (spent && sieve.looksAhead)) continue;
      try {
        const clue = sieve.keep(seen) ?? false;
        if (clue === false || isNamed(sieve, owner ?? name, metadata.uid ? undefined : file)) continue;
        sieve.suspects.push({ object: name, clue });
        if (owner || file) origins.set(name, { owner, file });
      } catch (error) {
        sieve.failure ??= `Could not test ${nameOf(name)}${file ? ` in ${file}` : ''}: ${messageOf(error)}`;
      }
    }
  });
  return {
    ...reading,
    counts,
    keptBy: (user) => sieves.get(user) ?? { kinds: [], suspects: [] },
    fileOf: (object) => origins.get(object)?.file,
    workloadOf(object) {
      const owner = origins.get(object)?.owner;
      return owner ? (owners.get(nameOf(owner)) ?? owner) : object;
    },
  };
}

function takesTemplates({ looksAhead, kinds }: Sieve): boolean {
  return looksAhead && kinds[0] === Pod;
}

function isNamed({ named }: Sieve, workload: ObjectName, file = ''): boolean {
  return named !== undefined && named.size === named.add(nameOf(workload) + file).size;
}

function sievesOf(tests: ScanTest[], lookups: Lookup[]): Map<ScanTest | Lookup, Sieve> {
  const sieves = new Map<ScanTest | Lookup, Sieve>();
  const kindsOf = (kind: Kind | Kind[], looksAhead: boolean): Kind[] => {
    const kinds = [kind].flat();
    return looksAhead && kinds.every((one) => keyOf(one) === podKey) ? [Pod, ...workloads] : kinds;
  };
  const addLookup = (one: Lookup, looksAhead: boolean): void => {
    sieves.set(one, {
      kinds: kindsOf(one.kind, looksAhead),
      suspects: [],
      looksAhead,
      keep: (object) => one.note(object),
    });
  };
  for (const one of lookups) addLookup(one, false);
  for (const test of tests) {
    const { fieldSelector, isExposure: looksAhead = false } = test;
    const isSelected = selecting(fieldSelector);
    sieves.set(test, {
      kinds: kindsOf(test.kind, looksAhead),
      suspects: [],
      fieldSelector,
      looksAhead,
      named: looksAhead && !test.narrow ? new Set() : undefined,
      keep: (object) => isSelected(object) && test.suspect(object),
    });
    for (const one of Object.values(test.beside ?? {})) addLookup(one, looksAhead);
  }
  return sieves;
}
