import { isDeepStrictEqual } from 'node:util';
import { dump } from 'js-yaml';
import { parseLocated } from '../../base/documents.ts';
import { InputError } from '../../base/errors.ts';

export const entryAsYaml = (entry: object): string => dump({ operators: [entry] }, { flowLevel: 3, lineWidth: -1 });

/** A config with one more of `operators`, and all its other bytes as they were. Undefined if its layout has no line for that. */
export function withOperator(file: string, bytes: Buffer, entry: object): Buffer | undefined {
  const valueOf = (some: Buffer): { operators?: object[] } => parseLocated(file, some)[0]?.value ?? {};
  const before = valueOf(bytes);
  const wanted = { ...before, operators: [...(before.operators ?? []), entry] };
  if (file.endsWith('.json')) return Buffer.from(`${JSON.stringify(wanted, undefined, 2)}\n`);
  // One character to a byte, so that a comment comes back as it was in whatever encoding.
  const text = inserted(bytes.toString('latin1'), Buffer.from(entryAsYaml(entry)).toString('latin1'));
  const after = Buffer.from(text, 'latin1');
  try {
    return isDeepStrictEqual(valueOf(after), wanted) && parseLocated(file, after).length === 1 ? after : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function inserted(text: string, block: string): string {
  const lineBreak = text.includes('\r\n') ? '\r\n' : '\n';
  const lines = text.split(lineBreak);
  const [heading = '', ...item] = block.trimEnd().split('\n');
  const start = lines.findIndex((line) => /^(ï»¿)?operators *:/.test(line));
  if (start < 0) {
    const end = lines.findLastIndex((line) => !/^(---|\.\.\.)?\s*$/.test(line)) + 1;
    return lines.toSpliced(end, 0, heading, ...item).join(lineBreak);
  }
  const next = lines.findIndex((line, index) => index > start && /^([^\s#-]|---)/.test(line));
  const own = lines.slice(start, next < 0 ? undefined : next);
  const indent = own.map((line) => /^( *)-( |$)/.exec(line)?.[1]).find((one) => one !== undefined) ?? '  ';
  const end = start + own.findLastIndex((line) => !/^(#|\s*$)/.test(line)) + 1;
  return lines
    .with(start, own[0]?.replace(/: *\[ *\]/, ':') ?? '')
    .toSpliced(end, 0, ...item.map((line) => indent + line.slice(2)))
    .join(lineBreak);
}
