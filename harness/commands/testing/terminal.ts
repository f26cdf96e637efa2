import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import { packagePath } from '../../base/locations.ts';
import { fakeServer } from '../../kube/testing/fake-cluster.ts';
import { playControlPlane } from '../../kube/testing/fake-control-plane.ts';
import { bareMachine } from '../../provision/testing/machine.ts';
import type { ClusterIdentity } from '../../results/schema.ts';
import { main } from '../main.ts';

/** Three checks: sample/holds passes, sample/breaks fails, and the slow sample/lingers never ends. */
export const sampleConfig = fileURLToPath(new URL('project/config.yaml', import.meta.url));

const loaderCache = join(tmpdir(), 'jiti');

/** A machine with no container engine, and a fake cluster beside it. */
export async function terminal() {
  const server = await fakeServer();
  playControlPlane(server);
  const machine = bareMachine();
  vi.stubEnv('GITHUB_STEP_SUMMARY', undefined);
  // A killed run leaves its temporary files, so they go in the test's folder; the loader's cache is worth sharing.
  mkdirSync(loaderCache, { recursive: true });
  symlinkSync(loaderCache, join(machine.folder, 'jiti'));
  vi.stubEnv('TMPDIR', machine.folder);
  const out = join(machine.folder, 'out');
  const sample = ['--config', sampleConfig, '--out', out];
  return { ...machine, server, out, sample, onFake: [...sample, '--kubeconfig', server.kubeconfig] };
}

/** What results say of a fake cluster that they were made on. */
export function identityOf({ url }: { url: string }): ClusterIdentity {
  return { version: 'v1.34.0', provider: 'existing', server: url, context: 'fake', nodes: [] };
}

/** Runs the command in this process, which saves seconds. */
export async function relapse(...args: string[]): Promise<{ code: unknown; output: string }> {
  let output = '';
  let code: unknown;
  const capture = (text: unknown, done?: unknown) => {
    output += String(text);
    if (typeof done === 'function') done();
    return true;
  };
  const spies = [
    vi.spyOn(process.stdout, 'write').mockImplementation(capture),
    vi.spyOn(process.stderr, 'write').mockImplementation(capture),
    vi.spyOn(console, 'log').mockImplementation((line) => capture(`${line}\n`)),
    vi.spyOn(process, 'exit').mockImplementation((given) => void (code = given ?? 0) as never),
    // Keeps the command's handlers off the test's own process.
    vi.spyOn(process, 'on').mockReturnThis(),
    vi.spyOn(process.stdout, 'on').mockReturnThis(),
    vi.spyOn(process.stderr, 'on').mockReturnThis(),
  ];
  try {
    await main([process.execPath, 'relapse', ...args]);
  } finally {
    for (const spy of spies) spy.mockRestore();
    process.exitCode = undefined;
  }
  return { code, output };
}

/** Runs the command as a process of its own, for what only a process can show. */
export function spawnRelapse(...args: string[]) {
  const child = spawn(process.execPath, [packagePath('bin', 'relapse.js'), ...args], { stdio: 'pipe' });
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk: Buffer) => (output += chunk.toString()));
  const ended = once(child, 'close').then(([code]) => ({ code: code as number | null, output }));
  return { child, ended, output: () => output };
}
