import { format } from 'node:util';
import { paletteFor } from '../report/palette.ts';
import { printableJson, safeForLog } from '../report/untrusted.ts';

/**
 * Commands print what files and clusters say. Guarding the console itself means that none of them can forget to.
 * With `json`, what is logged still parses to the same value. Returns what takes the guard off.
 */
export function guardConsole(json: boolean): () => void {
  const { log, warn, error } = console;
  const guarded =
    (print: (text: string) => void, stream: NodeJS.WriteStream, isJson = false) =>
    (...parts: unknown[]): void => {
      const text = format(...parts);
      print(safeForLog(isJson ? printableJson(text) : text, paletteFor(stream).isColorSupported));
    };
  Object.assign(console, {
    log: guarded(log, process.stdout, json),
    warn: guarded(warn, process.stderr),
    error: guarded(error, process.stderr),
  });
  return () => void Object.assign(console, { log, warn, error });
}
