import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { EnvironmentError, messageOf } from '../base/errors.ts';
import { packagePath } from '../base/locations.ts';
import { runProgram } from '../base/programs.ts';
import { redact } from '../base/redaction.ts';
import { planVariable, type Plan, type WorkerMessage } from './plan.ts';

/** Runs a plan in a vitest process of its own, which reports over a socket. A signal kills it at once. */
export async function runWorker(
  plan: Plan,
  signal: AbortSignal,
  receive: (message: WorkerMessage) => void,
): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'relapse-'));
  const [socket, planFile] = [join(folder, 'results.sock'), join(folder, 'plan.json')];
  const server = createServer((connection) => {
    createInterface(connection)
      .on('error', () => connection.destroy())
      .on('line', (line) => {
        if (!signal.aborted) receive(JSON.parse(line) as WorkerMessage);
      });
  });
  try {
    await once(server.listen(socket), 'listening');
    await writeFile(planFile, JSON.stringify({ ...plan, socket }));
    const vitest = join(dirname(createRequire(import.meta.url).resolve('vitest/package.json')), 'vitest.mjs');
    const config = packagePath('harness', 'run', 'vitest.config.js');
    const args = [vitest, 'run', '--config', config, '--configLoader', 'native', '--reporter', 'dot'];
    await runProgram(process.execPath, args, { env: { [planVariable]: planFile }, signal, errorLines: 60 });
  } catch (error) {
    if (!signal.aborted)
      throw new EnvironmentError(redact(`The worker that runs the checks broke. ${messageOf(error)}`));
  } finally {
    await new Promise((resolve) => server.close(resolve));
    await rm(folder, { recursive: true, force: true });
  }
}
