import type { CustomKind, Field } from '../../catalogue/custom-kinds.ts';
import type { KubeObject } from '../../kube/objects.ts';

const placeholder = 'example';

/** An object with only what its CRD requires, and the fields whose values had to be made up. */
export function leastSample(
  { apiVersion, kind, namespaced, schema = {} }: CustomKind,
  namespace: string,
): { sample: KubeObject; madeUp: string[] } {
  const madeUp: string[] = [];
  const least = (field: Field, path: string): unknown => {
    // The server fills in the defaults within an object, and a copy of them here would only go stale.
    if (field.type === 'object' || field.properties) return requiredIn(field, field.required ?? [], `${path}.`);
    if (field.default !== undefined) return field.default;
    if (field.enum) return field.enum[0];
    if (field.type === 'boolean') return false;
    if (field.type === 'array')
      return Array.from({ length: field.minItems ?? 1 }, (_, index) => least(field.items ?? {}, `${path}[${index}]`));
    if (field.type === 'integer' || field.type === 'number') {
      const lowest = (field.minimum ?? -Infinity) + Number(field.exclusiveMinimum ?? false);
      // With none of something, an operator has nothing to show.
      return Math.min(Math.max(1, lowest), field.maximum ?? Infinity);
    }
    madeUp.push(path);
    return placeholder;
  };
  const requiredIn = ({ properties }: Field, keys: string[], prefix: string): object =>
    Object.fromEntries(keys.map((key) => [key, least(properties?.[key] ?? {}, prefix + key)]));

  const keys = new Set([...(schema.properties?.spec ? ['spec'] : []), ...(schema.required ?? [])]);
  const body = [...keys].filter((key) => !['apiVersion', 'kind', 'metadata', 'status'].includes(key));
  const metadata = { name: onlyName(schema) ?? placeholder, ...(namespaced && { namespace }) };
  return { sample: { apiVersion, kind, metadata, ...requiredIn(schema, body, '') }, madeUp };
}

/** The CRD of a singleton often says what it must be called. */
function onlyName({ properties }: Field): string | undefined {
  const { enum: names, pattern = '' } = properties?.metadata?.properties?.name ?? {};
  return (names?.[0] as string | undefined) ?? /^\^?([a-z\d-]+)\$?$/.exec(pattern)?.[1];
}
