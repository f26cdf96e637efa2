import { readFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parseLocated } from '../../../base/documents.ts';
import { InputError, messageOf } from '../../../base/errors.ts';
import type { Kind, KubeObject } from '../../../kube/objects.ts';
import { textOf, type DumpFile } from './files.ts';
import { isRunTogether, partsOf } from './parts.ts';

export interface Listener {
  object(object: KubeObject): void;
  /** A list that says which kind it holds, as only a server's does. It may be empty. */
  list(kind: Kind): void;
  /** The collector hid some values. */
  redaction(): void;
}

/** More than people write by hand. Up to this a file is parsed whole, so that a message can give the line. */
const maxWholeBytes = 2 * 2 ** 20;

type Document = Partial<KubeObject> & { items?: unknown[] | null; objects?: unknown[] };

/** Passes over whatever is not an object of Kubernetes, such as a chart's values. */
export async function readObjects(file: DumpFile, listener: Listener): Promise<void> {
  try {
    // Reading is synchronous, so this is where a signal gets its turn.
    await setImmediate();
    const bytes = file.bytes <= maxWholeBytes ? readFileSync(file.location) : undefined;
    const text = bytes && legacyHookDecode(bytes);
    if (text === undefined || isRunTogether(text)) return readParts(file, listener);
    for (const value of valuesOf(text, file.name, listener)) hand(value, listener);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`Could not read ${file.name}: ${messageOf(error)}.`);
  }
}

function readParts(file: DumpFile, listener: Listener): void {
  // In YAML a list's kind comes after its items, so those that do not say their own must wait for it.
  let untyped: unknown[] = [];
  let isInList = false;
  for (const { text, isItems } of partsOf(textOf(file))) {
    const values = valuesOf(text, `${file.name}, in a part of it`, listener);
    if (isItems) {
      isInList = true;
      for (const item of values.flat()) {
        if ((item as Document | null)?.kind) hand(item, listener);
        else untyped.push(item);
      }
      continue;
    }
    const [list] = values as (Document | undefined)[];
    for (const value of isInList ? [{ ...list, items: untyped }] : values) hand(value, listener);
    [untyped, isInList] = [[], false];
  }
}

function valuesOf(text: string, name: string, listener: Listener): unknown[] {
  if (text.includes('***HIDDEN***')) listener.redaction();
  try {
    return [JSON.parse(text)];
  } catch {
    // JSON is YAML too, and only that reader says what is wrong without quoting a value.
    const values = parseLocated(name, Buffer.from(text)).map(({ value }) => value);
    // A chart often leaves a key with no value. The copy also lets go of the text, which each string is a slice of.
    return JSON.parse(JSON.stringify(values, (_key, value: unknown) => value ?? undefined)) as unknown[];
  }
}

function hand(value: unknown, listener: Listener, implied?: Kind): void {
  if (typeof value !== 'object' || value === null) return;
  if (Array.isArray(value)) return value.forEach((item) => hand(item, listener, implied));
  const document = value as Document;
  const { apiVersion = implied?.apiVersion, kind = implied?.kind, metadata, items } = document;
  if (metadata?.name && 'spec' in document && !apiVersion !== !kind)
    throw new Error(`"${metadata.name}" has no ${kind ? 'apiVersion' : 'kind'}`);
  if (typeof apiVersion !== 'string') return;
  if (items && kind === undefined) throw new Error('it ends before its list does, so it was cut short');
  if (typeof kind !== 'string') return;
  // One of OpenShift's templates is a manifest of its objects, unless it only lies in a cluster's catalogue.
  if (kind === 'Template' && !metadata?.uid) hand(document.objects, listener);
  // A chart that is rendered without its values may leave a name empty.
  if (metadata?.name || metadata?.generateName || 'spec' in document)
    return listener.object(Object.assign(document, { apiVersion, kind, metadata: metadata ?? {} }));
  if (!kind.endsWith('List')) return;
  const typed = kind === 'List' ? undefined : { apiVersion, kind: kind.replace(/List$/, '') };
  if (typed) listener.list(typed);
  hand(items, listener, typed);
}
