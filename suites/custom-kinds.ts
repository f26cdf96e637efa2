import {
  condition,
  CustomResourceDefinition,
  eventually,
  kind,
  type CustomObject,
  type Kind,
  type Overrides,
  type Scene,
  type Watched,
} from 'kube-relapse';

/** The role in docs/rbac.yaml allows every resource of this group. */
const group = 'checks.kube-relapse.io';

export interface CustomKind {
  crd: Watched<CustomResourceDefinition>;
  kind: Kind<CustomObject>;
  /** A manifest of this kind. */
  object: (name: string, fields?: Record<string, unknown> & { metadata?: object }) => CustomObject;
}

/** A fixture's CRD under names that no other check or run has. */
export function uniqueCrd(
  { manifest, uniqueName }: Scene,
  fixture: string,
  overrides?: Overrides<CustomResourceDefinition>,
): CustomResourceDefinition {
  const crd = manifest(CustomResourceDefinition, fixture, overrides);
  const plural = uniqueName('things');
  const names = { plural, kind: plural.replace('things', 'Thing') };
  return { ...crd, metadata: { ...crd.metadata, name: `${plural}.${group}` }, spec: { ...crd.spec, group, names } };
}

/** Installs that CRD, and waits until its kind is served. */
export function defineKind(
  scene: Scene,
  fixture: string,
  overrides?: Overrides<CustomResourceDefinition>,
): Promise<CustomKind> {
  const { given, place, read, cluster } = scene;
  return given('the new kind is served', async () => {
    const manifest = uniqueCrd(scene, fixture, overrides);
    const { names, versions } = manifest.spec;
    const defined = kind(`${group}/${versions.find(({ storage }) => storage)?.name}`, names.kind);
    const crd = await place.create(manifest);
    await eventually(crd, condition('Established'));
    await eventually(
      read('the kind is listed', () => cluster.client.serves(defined)),
      true,
    );
    const object: CustomKind['object'] = (name, fields) => ({
      ...defined,
      ...fields,
      metadata: { ...fields?.metadata, name },
    });
    return { crd, kind: defined, object };
  });
}
