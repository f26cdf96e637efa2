import {
  admissionPolicy,
  eventually,
  expect,
  microShiftRestart,
  Namespace,
  Unmet,
  type Control,
  type Fault,
  type Pattern,
  type Place,
  type Proving,
  type Scene,
  type Watched,
} from 'kube-relapse';
import { ownScc, Scc } from './scc.ts';

export const syncLabel = 'security.openshift.io/scc.podSecurityLabelSync';

/** Where the syncer only advises, it leaves the level to enforce alone. This one it always sets. */
export const levelLabel = 'pod-security.kubernetes.io/warn';

export function atLevel(level: string): Pattern<Namespace> {
  return { metadata: { labels: { [levelLabel]: level } } };
}

interface Synced {
  namespace: Watched<Namespace>;
  level: string;
}

async function handOver(place: Place): Promise<Synced> {
  const namespace = await place.watchClusterWide(Namespace, place.namespace);
  await namespace.patch({ metadata: { labels: { [syncLabel]: 'true', [levelLabel]: null } } });
  const { metadata } = await eventually(namespace, atLevel(expect.any(String)));
  return { namespace, level: metadata.labels?.[levelLabel] ?? '' };
}

export const labelled = 'the syncer labels the namespace';

/** The check's namespace, at the level that the syncer gives any new one. */
export function syncedNamespace({ given, place }: Scene): Promise<Synced> {
  return given(labelled, async () => {
    const synced = await handOver(place);
    if (synced.level !== 'privileged') return synced;
    throw new Unmet(
      'every service account may use a privileged SCC',
      'Run it on a cluster with the stock SCC bindings.',
    );
  });
}

/** The syncer has one worker, so it comes to a new namespace after those that were waiting. */
export function syncerAtWork({ cluster }: Scene): Control {
  return async () => handOver(await cluster.newPlace());
}

export function syncerHasNoEffect(after: string, proving: Proving): Fault {
  return admissionPolicy('openshift/faults/labels-not-synced.yaml', { ...proving, after });
}

/** Gives the service account an SCC that allows this type of volume. Resolves to MicroShift's last words, if that ends it. */
export function lastWordsAfterAllowing(scene: Scene, volumeType: string): Promise<string | undefined> {
  return scene.given(`an SCC allows ${volumeType} volumes`, () =>
    scene.use(microShiftRestart).lastWordsAfter({
      cause: { kind: Scc, name: scene.namespace },
      provoke: () => scene.send(ownScc(scene, { volumes: [volumeType] })),
      dealtWith: syncerAtWork(scene),
    }),
  );
}

export function isPanicOver(volumeType: string, lastWords: unknown): boolean {
  return typeof lastWords === 'string' && lastWords.startsWith(`panic: unknown volume type: ${volumeType}`);
}
