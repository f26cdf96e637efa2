import stringWidth from 'string-width';
import { oneLine, printable, withoutLogCommands } from './untrusted.ts';

/** Text from elsewhere, made safe for any place on one line of a terminal or a CI log. */
export function inline(text: string): string {
  return withoutLogCommands(oneLine(text));
}

/** The same, for text whose line breaks matter. */
export function lines(text: string): string[] {
  return withoutLogCommands(printable(text)).trimEnd().split('\n');
}

export function indented(block: readonly string[]): string[] {
  return block.map((line) => (line ? `  ${line}` : line));
}

/** Joins the blocks that are not empty, with a blank line between them. */
export function paragraphs(...blocks: (readonly string[])[]): string {
  return blocks
    .filter((block) => block.length > 0)
    .map((block) => block.join('\n'))
    .join('\n\n');
}

export function titled(title: string, block: readonly string[]): string[] {
  return block.length === 0 ? [] : [title, ...indented(block)];
}

/** Lines up cells that may be coloured or hold wide characters. */
export function columns(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, index) => (widths[index] = Math.max(widths[index] ?? 0, stringWidth(cell))));
  }
  return rows.map((row) =>
    row
      .map((cell, index) => cell + ' '.repeat((widths[index] ?? 0) - stringWidth(cell)))
      .join('  ')
      .trimEnd(),
  );
}
