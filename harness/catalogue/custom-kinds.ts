import { CustomResourceDefinition } from '../kube/kinds.ts';
import type { KubeObject } from '../kube/objects.ts';

/** A field in a CRD's schema. */
export interface Field {
  type?: string;
  properties?: Record<string, Field>;
  additionalProperties?: Field | boolean;
  required?: string[];
  items?: Field;
  minItems?: number;
  enum?: unknown[];
  default?: unknown;
  pattern?: string;
  minimum?: number;
  exclusiveMinimum?: boolean;
  maximum?: number;
  'x-kubernetes-preserve-unknown-fields'?: boolean;
  'x-kubernetes-embedded-resource'?: boolean;
}

/** One version of a kind that a CRD serves. */
export interface CustomKind {
  apiVersion: string;
  group: string;
  kind: string;
  namespaced: boolean;
  stored: boolean;
  schema?: Field;
}

/** Manifests are as the user wrote them, so any part of a CRD may be missing. */
export function customKindsIn(manifests: KubeObject[]): CustomKind[] {
  return manifests
    .filter(({ kind }) => kind === CustomResourceDefinition.kind)
    .flatMap((manifest) => {
      const { spec } = manifest as { spec?: Partial<CustomResourceDefinition['spec']> };
      const { group = '', names, scope, versions } = spec ?? {};
      return (Array.isArray(versions) ? versions : [])
        .filter((version) => version?.served)
        .map(({ name, storage, schema }) => ({
          apiVersion: `${group}/${name}`,
          group,
          kind: names?.kind ?? '',
          namespaced: scope !== 'Cluster',
          stored: storage,
          schema: schema?.openAPIV3Schema as Field | undefined,
        }));
    });
}

interface UnknownField {
  path: (string | number)[];
  /** What the schema has in its place. */
  known: string[];
}

/** The fields of an object, or of part of one, that the API server would drop. */
export function unknownFields(
  value: unknown,
  field: Field | undefined,
  path: UnknownField['path'] = [],
): UnknownField[] {
  if (!field || typeof value !== 'object' || value === null) return [];
  if (Array.isArray(value)) return value.flatMap((item, index) => unknownFields(item, field.items, [...path, index]));
  const { additionalProperties: others } = field;
  const properties = field.properties ?? {};
  const isResource = path.length === 0 || field['x-kubernetes-embedded-resource'];
  return Object.entries(value).flatMap(([key, inner]) => {
    if (isResource && ['apiVersion', 'kind', 'metadata'].includes(key)) return [];
    if (Object.hasOwn(properties, key)) return unknownFields(inner, properties[key], [...path, key]);
    if (typeof others === 'object') return unknownFields(inner, others, [...path, key]);
    if (others || field['x-kubernetes-preserve-unknown-fields']) return [];
    return [{ path: [...path, key], known: Object.keys(properties) }];
  });
}
