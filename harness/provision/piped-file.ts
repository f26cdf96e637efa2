import { existsSync, mkdtempSync, openSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** These names mean something else in every process. */
const OWN_DESCRIPTOR = /^\/(dev\/stdin$|dev\/fd\/|proc\/self\/)/;

const copies = new Map<string, string>();

/** If `file` can be read only once or only by this process, a private copy that others can read while it lives. */
export function copyIfPiped(file: string): string | undefined {
  const isPiped = OWN_DESCRIPTOR.test(file) || (existsSync(file) && statSync(file).isFIFO());
  if (isPiped && !copies.has(file)) copies.set(file, privateCopy(readFileSync(file)));
  return copies.get(file);
}

/** A file that lasts as long as this process. */
export function privateCopy(content: Buffer | string): string {
  const folder = mkdtempSync(join(tmpdir(), 'relapse-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  const named = join(folder, 'piped');
  const descriptor = openSync(named, 'wx', 0o600);
  // On Linux an open file needs no name, so not even SIGKILL can leave it behind.
  const nameless = `/proc/${process.pid}/fd/${descriptor}`;
  const copy = existsSync(nameless) ? nameless : named;
  if (copy === nameless) remove();
  else process.once('exit', remove);
  writeFileSync(descriptor, content);
  return copy;
}
