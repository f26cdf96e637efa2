import { Composer, CST, Lexer, Parser, type Document } from 'yaml';
import { KUBECTL_YAML } from './kubectl-yaml.ts';

type Rule = 'parseFlowCollection' | 'parseQuotedScalar';
/** What the library's lexer keeps private. It has no option for this. */
type LexerInsides = { indentNext: number } & Record<Rule, () => Generator<string, unknown>>;

/** Parses YAML with the liberties that kubectl allows. Offsets in the result are offsets in `text`. */
export function parseAsKubectl(text: string): Document.Parsed[] {
  // The library's search for duplicate keys is quadratic, and its message does not name the key.
  return [...new Composer({ ...KUBECTL_YAML, uniqueKeys: false }).compose(tokensOf(text))];
}

/** Evens out line breaks and document separators, and keeps every line's number. */
export function withPlainBreaks(text: string): string {
  return (
    text
      // YAML counts a lone CR as a line break, and the library does not.
      .replace(/\r\n?/g, '\n')
      .replace(/^---#/gm, '--- #')
      // Files that were joined into one each bring their byte order mark.
      .replace(/^(---.*\n)\uFEFF/gm, '$1')
  );
}

function* tokensOf(text: string): Generator<CST.Token> {
  const parser = new Parser();
  let offset = 0;
  let depth = 0;
  let previous = '';
  /** The first lexeme of the document's content. */
  let opening: string | undefined;
  for (const lexeme of lenientLexer().lex(text)) {
    const type = previous === CST.SCALAR ? 'text' : CST.tokenType(lexeme);
    let lexemes = [lexeme];
    if (type === 'comment' && /\S/.test(text[offset - 1] ?? '')) lexemes = [' ', lexeme];
    if (type === 'double-quoted-scalar') lexemes = [withStandardEscapes(lexeme)];
    // A lone dash, as in [cat, -, file], is text. The lexer follows it with an empty scalar before a comma.
    if (type === 'seq-item-ind' && depth > 0) lexemes = [CST.SCALAR, lexeme];
    if (depth > 0 && text[offset] === ',' && (type === 'scalar' || lexeme === '')) lexemes = [];
    // JSON objects in a row, as jq prints them.
    if (type === 'flow-map-start' && depth === 0 && opening === '{') lexemes = ['\n', '---', ' ', lexeme];

    for (const each of lexemes) {
      parser.offset = offset;
      yield* parser.next(each);
    }

    if (type === 'flow-map-start' || type === 'flow-seq-start') depth++;
    if (type === 'flow-map-end' || type === 'flow-seq-end') depth--;
    if (type === 'doc-start' || type === 'doc-mode') opening = undefined;
    else if (type !== 'space' && type !== 'newline' && type !== 'comment') opening ??= lexeme;
    if (type !== 'scalar' && type !== 'doc-mode' && type !== 'flow-error-end') offset += lexeme.length;
    previous = lexeme;
  }
  yield* parser.end();
}

/** kubectl ignores indentation inside brackets and quotes. */
function lenientLexer(): Lexer {
  const lexer = new Lexer();
  const insides = lexer as unknown as LexerInsides;
  for (const rule of ['parseFlowCollection', 'parseQuotedScalar'] as const) {
    const strict = insides[rule].bind(lexer);
    insides[rule] = function* (): Generator<string, unknown> {
      const { indentNext } = insides;
      insides.indentNext = 0;
      const next = yield* strict();
      insides.indentNext = indentNext;
      return next;
    };
  }
  return lexer;
}

/** kubectl knows `\'`, and keeps the empty lines after an escaped line break. */
function withStandardEscapes(quoted: string): string {
  return quoted.replace(/\\(?:\n(?:[ \t]*\n)+|.)/gs, (escape) => {
    if (escape === "\\'") return "'";
    const emptyLines = escape.split('\n').length - 2;
    return emptyLines > 0 ? `${'\\n'.repeat(emptyLines)}\\\n` : escape;
  });
}
