import { isDeepStrictEqual } from 'node:util';
import { loadAll, type EventType, type Schema, type State } from 'js-yaml';

/** The API server's own limit on a request, and more than the largest CRDs need. */
const MAX_GROWTH_BYTES = 3 * 2 ** 20;

/** White space and comments, which the library counts into the node that follows them. */
const gap = /(?:\s+|#.*)*/y;
const blankAfterEscapedBreak = /^(?:[&!]\S*\s+)*"[^]*(?<!\\)(?:\\\\)*\\\n[ \t]*\n/;

export interface Reading {
  text: string;
  schema: Schema;
  /** Whether all of the file's bytes could be decoded. */
  isIntact: boolean;
  refuse: (offset: number, cause: string) => never;
  /** If given, it is filled with where each key or item of each collection starts. */
  offsets?: Map<unknown, Map<PropertyKey, number>>;
}

interface Node {
  start: number;
  end: number;
  value: unknown;
}

/** Each document as JSON. What JSON would not hold as it was written is refused. */
export function documentsIn(reading: Reading): Node[] {
  const reader = new Reader(reading);
  // The reader has its own rules for a repeated key, and its own limit on what merges may add.
  const options = { schema: reading.schema, json: true, maxTotalMergeKeys: -1, listener: reader.listener };
  loadAll(reading.text, null, options);
  return reader.documents;
}

/** Looks at each node as the library finishes it. It keeps no tree, which for a large file would dwarf the value. */
class Reader {
  readonly documents: Node[] = [];
  private readonly open: { from: number; children: Node[] }[] = [];
  /** Where each collection of this document was last used through an alias. */
  private readonly aliased = new Map<unknown, number>();
  private growth = 0;

  constructor(private readonly reading: Reading) {}

  readonly listener = (event: EventType, state: State): void => {
    if (event === 'open') return void this.open.push({ from: state.position, children: [] });
    const { from = 0, children = [] } = this.open.pop() ?? {};
    const node: Node = { start: this.pastGap(from), end: state.position, value: state.result };
    // The library first reads a value as if it might be a key, so that it comes twice, one inside the other.
    const [only] = children.length === 1 ? children : [];
    const { text, refuse } = this.reading;
    if (!only || only.value !== node.value || (state.kind && text[only.start] === '*'))
      this.examine(node, state.kind, children);
    else if (text.startsWith('!!str', node.start) && typeof node.value !== 'string')
      refuse(node.start, 'put this value in quotes, in place of !!str');
    const parent = this.open.at(-1);
    if (parent) parent.children.push(node);
    else this.finishDocument(node);
  };

  private examine(node: Node, kind: string, children: Node[]): void {
    if (children.length === 0 && this.reading.text[node.start] === '*' && node.start < node.end) this.countAlias(node);
    else if (kind === 'scalar') this.checkScalar(node);
    else if (kind === 'mapping' || kind === 'sequence') {
      const alias = this.aliased.get(node.value);
      if (alias !== undefined) this.reading.refuse(alias, 'this alias is inside its own anchor');
      if (kind === 'mapping') this.settleMapping(node.value as Record<string, unknown>, children);
      else this.settleSequence(node.value as unknown[], children);
    }
  }

  private finishDocument(node: Node): void {
    // Through JSON, as in kubectl, so that two uses of an anchor are not one shared object.
    const isShared = this.aliased.size > 0 && !this.reading.offsets;
    this.documents.push(isShared ? { ...node, value: JSON.parse(JSON.stringify(node.value)) } : node);
    this.aliased.clear();
    this.growth = 0;
  }

  private countAlias({ start, value }: Node): void {
    const isCollection = typeof value === 'object' && value !== null;
    if (isCollection) this.aliased.set(value, start);
    try {
      this.growth += JSON.stringify(typeof value === 'bigint' ? String(value) : (value ?? null)).length;
    } catch {
      this.reading.refuse(start, 'this alias is inside its own anchor');
    }
    if (this.growth > MAX_GROWTH_BYTES) {
      this.reading.refuse(start, `aliases expand to more than the limit of ${MAX_GROWTH_BYTES / 2 ** 20} MiB`);
    }
  }

  private checkScalar({ start, end, value }: Node): void {
    const { text, isIntact, refuse } = this.reading;
    if (Number.isNaN(value))
      refuse(start, `JSON has no number ${text.slice(start, end)}; put it in quotes if it is text`);
    // The decoder puts U+FFFD for bytes that it cannot read. In a comment that does no harm.
    if (!isIntact && String(value).includes('\uFFFD'))
      refuse(start, 'this text is not valid UTF-8; save the file as UTF-8');
    // kubectl keeps such a line, and the library drops it.
    const source = text[end - 1] === '"' ? text.slice(start, end) : '';
    if (source.includes('\\\n') && blankAfterEscapedBreak.test(source)) {
      refuse(start, 'in these quotes an empty line follows a line that ends in \\; write \\n in its place');
    }
  }

  private settleSequence(items: unknown[], children: Node[]): void {
    for (const child of children) {
      if (typeof child.value === 'bigint') this.refuseRounding(child);
    }
    // An empty item has no node, and a pair such as [a: 1] has two.
    if (children.length !== items.length) return;
    this.reading.offsets?.set(items, new Map(children.map(({ start }, index) => [index, start])));
  }

  private settleMapping(mapping: Record<string, unknown>, children: Node[]): void {
    const { text, refuse, offsets } = this.reading;
    const seen = new Map<string, Node>();
    for (let index = 0; index < children.length; index++) {
      const key = children[index] as Node;
      // The library found no further key here.
      if (key.end <= key.start && text[key.start] !== ':') continue;
      const { value = null, start = key.start } = (text[this.pastGap(key.end)] === ':' && children[++index]) || {};
      if (key.value === null) refuse(key.start, 'a key is missing or null; put it in quotes if it is text');
      if (typeof key.value === 'object')
        refuse(key.start, 'a key must be plain text; put a value such as {{ this }} in quotes');
      const name = String(key.value);
      if (name === '<<' && text[key.start] === '<') {
        // In kubectl, unlike the YAML specification, `<<` overrides the keys written above it.
        for (const source of [value].flat().toReversed()) Object.assign(mapping, source);
        continue;
      }
      // Charts often repeat a label. With two values kubectl takes the last, which need not be the one that was meant.
      if (seen.has(name) && !isDeepStrictEqual(seen.get(name)?.value, value)) {
        refuse(key.start, `duplicate key "${name}" with a different value; remove one of the two`);
      }
      seen.set(name, { ...key, value });
      if (typeof value === 'bigint' && !this.isBound(name)) this.refuseRounding({ start, value });
      mapping[name] = typeof value === 'bigint' ? Number(value) : value;
    }
    offsets?.set(mapping, new Map([...seen].map(([name, { start }]) => [name, start])));
  }

  /** Generated CRDs bound int64 fields with large integers, and the server itself rounds a schema's bounds. */
  private isBound(key: string): boolean {
    const isInSchema = this.open.some(({ children }) => children.at(-1)?.value === 'openAPIV3Schema');
    return isInSchema && ['minimum', 'maximum'].includes(key);
  }

  private refuseRounding({ start, value }: Omit<Node, 'end'>): never {
    return this.reading.refuse(
      start,
      `the integer ${String(value)} would be rounded to ${Number(value)}; ` +
        `use one within ±${Number.MAX_SAFE_INTEGER}, or put it in quotes if the field takes text`,
    );
  }

  private pastGap(offset: number): number {
    gap.lastIndex = offset;
    return gap.test(this.reading.text) ? gap.lastIndex : offset;
  }
}
