import { InputError } from '../base/errors.ts';
import { Judge } from '../judge/judge.ts';
import { Namespace } from '../kube/kinds.ts';
import type { Kind, KubeObject } from '../kube/objects.ts';
import { Reading } from '../observe/reading.ts';
import type { SubjectKind } from '../results/schema.ts';
import { pick, type Overrides } from '../sandbox/fixtures.ts';
import { kubectlPatch } from '../sandbox/kubectl.ts';
import type { Place } from '../sandbox/place.ts';
import type { Watched } from '../sandbox/watched.ts';
import type { Cluster, Need } from './cluster.ts';
import { controlsOn, type Controls } from './controls.ts';

/** What a check's body is handed. Every member can be taken apart from the rest. */
export interface Scene {
  given: Judge['given'];
  verify: Judge['verify'];
  /** Creates the fixture of this kind and name in the check's namespace. */
  create: <T extends KubeObject>(kind: Kind<T>, name: string, overrides?: Overrides<NoInfer<T>>) => Promise<Watched<T>>;
  /** The same fixture as data, for `send`. */
  manifest: <T extends KubeObject>(kind: Kind<T>, name: string, overrides?: Overrides<NoInfer<T>>) => T;
  send: Place['send'];
  watch: Place['watch'];
  all: Place['all'];
  events: Place['events'];
  /** Makes a subject of something that has to be polled. */
  read: <T>(label: string, take: () => Promise<T>) => Reading<T>;
  /** Sets annotations on the check's namespace. */
  annotateNamespace: (annotations: Record<string, string | null>) => Promise<void>;
  /** What one of the check's needs found. */
  use: <T>(need: Need<T>) => T;
  /** For cluster-wide objects. */
  uniqueName: (prefix: string) => string;
  /** Lists in the result a way in which the scene departs from the report. */
  shortcut: (description: string) => void;
  /** Lists in the result a judgement that this cluster gives no way to make, where the others still tell of the rule. */
  leaveUnjudged: (judgement: string, why: string) => void;
  /** Names the operator under judgement: a real one with its version, or with no argument a reference one. */
  judging: (realOperator?: string) => void;
  /** Keeps text as a file in the evidence. */
  attach: (file: string, text: string) => void;
  controls: Controls;
  namespace: string;
  place: Place;
  cluster: Cluster;
}

/** What a check says about itself as it runs. */
export interface Disclosures {
  subject: string;
  subjectKind: SubjectKind;
  shortcuts: Set<string>;
}

export function assembleScene(
  cluster: Cluster,
  place: Place,
  judge: Judge,
  fixtures: KubeObject[],
  found: Map<Need, unknown>,
  disclosures: Disclosures,
): Scene {
  const { recorder, namespace } = place;
  return {
    given: judge.given,
    verify: judge.verify,
    create: async (kind, name, overrides) => place.create(pick(fixtures, kind, name, overrides)),
    manifest: (kind, name, overrides) => pick(fixtures, kind, name, overrides),
    send: place.send.bind(place),
    watch: place.watch.bind(place),
    all: place.all.bind(place),
    events: place.events.bind(place),
    read: (label, take) => new Reading(label, recorder, take),
    async annotateNamespace(annotations) {
      const address = { kind: Namespace, name: namespace };
      const patch = { metadata: { annotations } };
      const command = kubectlPatch(address, JSON.stringify(patch));
      recorder.note('action', 'Namespace', `annotate ${JSON.stringify(annotations)}`, command);
      await cluster.client.patch(address, patch);
    },
    use<T>(need: Need<T>): T {
      if (!found.has(need)) throw new InputError(`The check uses "${need.name}", which is not among its needs.`);
      return found.get(need) as T;
    },
    uniqueName: (prefix) => cluster.uniqueName(prefix),
    shortcut: (description) => void disclosures.shortcuts.add(description),
    leaveUnjudged: (judgement, why) => void judge.unjudged.set(judgement, why),
    judging(realOperator) {
      disclosures.subject = realOperator ?? 'reference operator';
      disclosures.subjectKind = realOperator ? 'real-operator' : 'reference-operator';
    },
    attach: (file, text) => void recorder.attachments.set(file, text),
    controls: controlsOn(cluster),
    namespace,
    place,
    cluster,
  };
}
