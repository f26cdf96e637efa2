import type { KubeObject } from '../../kube/objects.ts';

/** The fields that the server selects by another name than their path. */
const paths: Record<string, string> = { source: 'source.component', 'status.successful': 'status.succeeded' };

/** What the server would do with a field selector, for objects that did not come through it. */
export function selecting(selector: string | undefined): (object: KubeObject) => boolean {
  const terms = (selector?.split(/(?<!\\),/) ?? []).filter(Boolean).map((term) => {
    const [, field = '', operator, value = ''] = /^\s*(.*?)(!=|==?)(.*)$/.exec(term) ?? [];
    return {
      path: (paths[field] ?? field).split('.'),
      isEqual: operator !== '!=',
      value: value.replace(/\\(.)/g, '$1'),
    };
  });
  return (object) =>
    terms.every(({ path, isEqual, value }) => {
      const found = path.reduce<unknown>((part, step) => (part as Record<string, unknown> | undefined)?.[step], object);
      // A field that is left out has its type's zero value.
      const spellings = found === undefined || found === null ? ['', 'false', '0'] : [`${found as string}`];
      return spellings.includes(value) === isEqual;
    });
}
