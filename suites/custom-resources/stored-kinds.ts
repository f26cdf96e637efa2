import { randomUUID } from 'node:crypto';
import { eventually, kind, mayCrash, type CustomObject, type Kind, type Scene } from 'kube-relapse';
import { uniqueCrd } from '../custom-kinds.ts';

const longAgo = '2020-01-01T00:00:00Z';

/** Writes a fixture's CRD into etcd as long established, and waits until its kind is served. */
export async function storeKind(scene: Scene, fixture: string): Promise<{ name: string; kind: Kind<CustomObject> }> {
  const { use, read, cluster, shortcut } = scene;
  shortcut('The CRD is written straight into etcd, as an older release would have left it.');
  const crd = uniqueCrd(scene, fixture);
  const { group, names } = crd.spec;
  const name = `${names.plural}.${group}`;
  const acceptedNames = { ...names, singular: names.kind.toLowerCase(), listKind: `${names.kind}List` };
  const conditions = ['NamesAccepted', 'Established'].map((type) => ({
    type,
    status: 'True',
    lastTransitionTime: longAgo,
  }));
  await use(mayCrash).store(`/registry/apiextensions.k8s.io/customresourcedefinitions/${name}`, {
    ...crd,
    metadata: { name, uid: randomUUID(), generation: 1, creationTimestamp: longAgo },
    status: { acceptedNames, conditions, storedVersions: ['v1'] },
  });
  const stored = kind(`${group}/v1`, names.kind);
  await eventually(
    read('the kind is listed', () => cluster.client.serves(stored)),
    true,
  );
  return { name, kind: stored };
}
