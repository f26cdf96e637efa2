/** A stretch of a file that can be parsed by itself. */
export interface Part {
  text: string;
  /** Some items of a list. The rest of that list's document, with no items in it, is the next part that is not. */
  isItems: boolean;
}

/** Parsing takes several times the size of the text in memory, and a string cannot be twice this long. */
const maxPartLength = 256 * 2 ** 20;

const startOfLogs = '==== START logs for container ';
const endOfLogs = /==== END logs for container .*\r?\n/;

/** The start of a pod's logs, the first item of a list in YAML or JSON, and the end of a document in each. */
const boundary = new RegExp(
  String.raw`^(?:(${startOfLogs})|items:\r?\n(?=( *- ))|( {2}| {4})"items": \[\r?\n(?=( +\{))|\}\r?\n|---.*\r?\n)`,
  'm',
);

/** Whether a short file needs cutting too: `cluster-info dump` and jq print one document after another. */
export function isRunTogether(text: string): boolean {
  return text.includes(startOfLogs) || /^\}\r?\n\{/m.test(text);
}

/**
 * Cuts what kubectl prints into parts, so that a list of any length needs little memory. It goes by the indentation, and
 * leaves out the logs that `cluster-info dump` prints between its lists.
 */
export function* partsOf(chunks: Iterable<string>): Generator<Part> {
  const input = new Input(chunks);
  let document = '';
  for (;;) {
    const found = boundary.exec(input.text);
    if (!found) {
      // The last two lines may be the start of a boundary.
      document += input.take(input.text.lastIndexOf('\n', input.text.lastIndexOf('\n') - 1) + 1);
      if (document.length > maxPartLength) throw tooLong();
      if (input.more()) continue;
      return yield { text: document + input.text, isItems: false };
    }
    const [line, logs, yamlItem, indent, jsonItem] = found;
    document += input.take(found.index);
    input.take(line.length);
    if (yamlItem) {
      document += 'items: []\n';
      const endIn = (text: string): number => text.search(/^(?:[^\s#-]|---)/m);
      for (const text of itemsIn(input, `\n${yamlItem}`, endIn)) yield { text, isItems: true };
    } else if (jsonItem) {
      document += line;
      // Where the list has said its kind already, each part is a whole list, and its items need not wait.
      const isTyped = document.includes(`\n${indent}"kind": `);
      for (const text of itemsIn(input, `\n${jsonItem}`, (some) => closingBracketIn(some, `\n${indent}`))) {
        const items = withoutLastComma(text);
        yield { text: isTyped ? `${document}${items}]}` : `[${items}]`, isItems: !isTyped };
      }
    } else {
      yield { text: document + (line.startsWith('}') ? line : ''), isItems: false };
      document = '';
      if (logs) input.skipPast(endOfLogs);
    }
  }
}

function* itemsIn(input: Input, next: string, endIn: (text: string) => number): Generator<string> {
  for (;;) {
    const end = endIn(input.text);
    const text = input.take(end >= 0 ? end : input.text.lastIndexOf(next) + 1);
    if (text) yield text;
    if (end >= 0) return;
    if (!input.more()) return yield input.take(input.text.length);
  }
}

/** Brackets are rare and line breaks are not, so this is many times quicker than a search for both. */
function closingBracketIn(text: string, before: string): number {
  let index = text.indexOf(']');
  while (index >= 0 && !text.endsWith(before, index)) index = text.indexOf(']', index + 1);
  return index;
}

function withoutLastComma(items: string): string {
  const text = items.trimEnd();
  return text.endsWith(',') ? text.slice(0, -1) : text;
}

const tooLong = (): Error =>
  new Error(`it has a document of over ${maxPartLength / 2 ** 20} MiB that is not laid out as kubectl prints a list`);

/** The text that has been read and not yet taken. */
class Input {
  text = '';
  readonly #chunks: Iterator<string>;

  constructor(chunks: Iterable<string>) {
    this.#chunks = chunks[Symbol.iterator]();
  }

  /** Reads on to a line break, so that a file of one line is not searched again at each chunk. False at the end. */
  more(): boolean {
    const before = this.text.length;
    for (let next = this.#chunks.next(); !next.done; next = this.#chunks.next()) {
      this.text += next.value;
      if (this.text.length > maxPartLength) throw tooLong();
      if (next.value.includes('\n')) break;
    }
    return this.text.length > before;
  }

  take(length: number): string {
    const taken = this.text.slice(0, length);
    this.text = this.text.slice(length);
    return taken;
  }

  skipPast(pattern: RegExp): void {
    do {
      const found = pattern.exec(this.text);
      this.take(found ? found.index + found[0].length : this.text.lastIndexOf('\n') + 1);
      if (found) return;
    } while (this.more());
    throw new Error("it ends in the middle of a pod's logs");
  }
}
