import type { Verdict } from '../results/schema.ts';
import { oneLine, webAddress, withoutLogCommands } from './untrusted.ts';
import { reportName, verdictLabels } from './wording.ts';

// GitHub links addresses, mentions and issue numbers even when they are escaped; only a code span stops it.
const wouldBeLinked = /:\/\/|www\.|@|#\d|:[\w+-]+:/i;

/** Text from elsewhere, made safe for a paragraph, a list item or a table cell. */
export function text(raw: string): string {
  return singleLine(raw)
    .replace(/[^ ]+(?: +|$)/g, (word) => (wouldBeLinked.test(word) ? `${code(word)} ` : escaped(word)))
    .replace(/^[-+=]/, '\\$&')
    .replace(/^(\d+)([.)])(?!\d)/, '$1\\$2')
    .trimEnd();
}

export function code(raw: string): string {
  // A pipe splits a table's cell even inside a code span, and outside a table its escape would show.
  return singleLine(raw).split('|').map(codeSpan).join('\\|');
}

export function link(report: string): string {
  const address = webAddress(report);
  if (!address) return code(report);
  const destination = address.replace(/[\\|`()&]/g, (character) =>
    character === '&' ? '&amp;' : `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  return `[${escaped(singleLine(reportName(address)))}](${destination})`;
}

export const icons: Record<Verdict, string> = {
  fail: '❌',
  'known-bug': '⚠️',
  inconclusive: '❓',
  skipped: '➖',
  pass: '✅',
};

export function verdict(value: Verdict): string {
  return `${icons[value]} ${verdictLabels[value]}`;
}

export function bullets(items: readonly string[]): string[] {
  return items.map((item) => `- ${text(item)}`);
}

export function table(header: readonly string[], rows: readonly (readonly string[])[]): string[] {
  if (rows.length === 0) return [];
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
}

export function section(title: string, block: readonly string[]): string[] {
  return block.length === 0 ? [] : [`### ${title}`, '', ...block];
}

function singleLine(raw: string): string {
  return withoutLogCommands(oneLine(raw));
}

function escaped(word: string): string {
  return word.replace(/[\\`*_[\]<>|&~#$!]/g, '\\$&');
}

function codeSpan(content: string): string {
  if (content === '') return '';
  const longestRun = Math.max(0, ...(content.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  return longestRun > 0 ? `${fence} ${content} ${fence}` : `${fence}${content}${fence}`;
}
