import { closest } from 'fastest-levenshtein';
import { Site } from '../base/site.ts';
import type { KindSchema } from '../kube/schemas.ts';
import { Recording } from '../observe/recording.ts';
import type { State } from '../observe/states.ts';
import { Collection, RecordedSubject, Subject, valuesOf } from '../observe/subject.ts';
import { anyItem, fieldsOf, pathText, valuesAt, type Field } from './fields.ts';
import { nextSteps } from './next-steps.ts';
import { Mistake } from './outcomes.ts';

/** Throws unless each field that a state asks about was seen, or is in the schema that the server publishes. */
export async function requireRealFields<T>(subject: Subject<T>, wanted: State<T>, site: Site): Promise<void> {
  const [unconfirmed] = await refuseImpossibleFields(subject, wanted, site);
  if (!unconfirmed) return;
  throw new Mistake(
    site,
    `${pathText(unconfirmed.path)} was never seen in ${subject.label}, and no schema shows that it can be there. ` +
      'Check its spelling, or let the scene or a control produce it',
    nextSteps.likelyMistake,
  );
}

/** Throws if the schema rules out a field or its value. Resolves to the fields of which nothing is known. */
export async function refuseImpossibleFields<T>(subject: Subject<T>, wanted: State<T>, site: Site): Promise<Field[]> {
  const fields = fieldsOf(wanted, valuesOf(subject));
  if (!(subject instanceof RecordedSubject)) return fields.filter((field) => isUnseen(field, valuesOf(subject)));

  const { changes, scope } = subject.recording as Recording;
  const objects = changes.map(({ object }) => object);
  const ofObjects =
    subject instanceof Collection
      ? [...fields.map((field) => ({ ...field, path: field.path.slice(1) })), ...fieldsOf(subject.filter, objects)]
      : fields;
  const inDoubt = ofObjects.filter(
    ({ path, value }) => !valuesAt(objects, path).some((seen) => value === undefined || seen === value),
  );
  const schema = inDoubt.some(({ path }) => path.length > 0)
    ? await subject.recorder.reader.schemaOf(scope.kind)
    : undefined;
  return inDoubt.filter((field) => {
    const found = schema ? lookUp(field, schema) : 'unknown';
    if (typeof found === 'object') throw new Mistake(site, `a ${scope.kind.kind} ${found.impossible}`);
    return found === 'unknown' && isUnseen(field, objects);
  });
}

function isUnseen({ path, traced }: Field, values: unknown[]): boolean {
  return !traced && path.length > 0 && valuesAt(values, path).length === 0;
}

const javaScriptTypes: Record<string, string> = {
  string: 'string',
  boolean: 'boolean',
  integer: 'number',
  number: 'number',
  array: 'list',
  object: 'map',
};

function lookUp({ path, value }: Field, schema: KindSchema): 'possible' | 'unknown' | { impossible: string } {
  let here = schema.root;
  for (const [depth, key] of path.entries()) {
    const { properties = {}, additionalProperties, items, type } = here;
    const next = key === anyItem ? items : (properties[key] ?? additionalProperties);
    if (typeof next === 'object') {
      here = schema.resolve(next);
      continue;
    }
    const known = Object.keys(properties);
    const isOpen =
      next === true ||
      here['x-kubernetes-preserve-unknown-fields'] ||
      (known.length === 0 && (type ?? 'object') === 'object');
    if (isOpen) return 'unknown';
    const hint = known.length > 0 && key !== anyItem ? `; the nearest is "${closest(key, known)}"` : '';
    return { impossible: `has no field ${pathText(path.slice(0, depth + 1))}${hint}` };
  }
  if (value === undefined || value === '') return 'possible';
  const field = `${pathText(path)} cannot be ${JSON.stringify(value)}`;
  if (here.enum && !here.enum.includes(value))
    return { impossible: `has a fixed set of values, and ${field}: it is one of ${here.enum.join(', ')}` };
  const expected = javaScriptTypes[here.type ?? ''];
  return expected && typeof value !== expected ? { impossible: `has a ${expected} there, and ${field}` } : 'possible';
}
