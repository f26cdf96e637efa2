import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { InputError } from '../../../base/errors.ts';
import { runProgram, saidBy } from '../../../base/programs.ts';
import { interruption } from '../../interruption.ts';
import type { Source } from '../source.ts';
import { dumpAt } from './dump.ts';

/** Logs are most of a bundle. */
const leftPacked = ['*.log', '*/logs.txt', '*/secrets.yaml', '*/core/secrets/*', '*/image-pull-secrets/*'];

/** Opens a folder, a file, standard input or a tar archive. An archive is unpacked for as long as `work` takes. */
export async function withDump<T>(
  path: string,
  namespace: string | undefined,
  work: (source: Source) => Promise<T>,
): Promise<T> {
  if (path === '-') return work(dumpAt('/dev/stdin', 'standard input', namespace));
  if (/\.zip$/i.test(path)) throw new InputError(`${path} is a zip archive. Unpack it, and give the folder.`);
  if (!/\.(tgz|tar(\.\w{2,3})?)$/i.test(path)) return work(dumpAt(path, path, namespace));
  const signal = interruption.listen(console.error);
  const folder = mkdtempSync(join(tmpdir(), 'relapse-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  process.once('exit', remove);
  try {
    const args = ['-x', '-f', resolve(path), '-C', folder, ...leftPacked.map((pattern) => `--exclude=${pattern}`)];
    await runProgram('tar', args, { signal, errorLines: 3 }).catch((error: unknown) => {
      throw new InputError(`Could not unpack ${path}:\n${saidBy(error)}`);
    });
    const interrupted = once(signal, 'abort').then((): never => {
      throw signal.reason;
    });
    return await Promise.race([work(dumpAt(folder, path, namespace)), interrupted]);
  } finally {
    process.off('exit', remove);
    remove();
  }
}
