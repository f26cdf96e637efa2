import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import type { Invocation } from '../invocation.ts';

/** Until the test ends, the cache is empty and PATH holds only the stubs that the test adds. */
export function bareMachine() {
  const folder = mkdtempSync(join(tmpdir(), 'machine-'));
  vi.stubEnv('PATH', join(folder, 'bin'));
  vi.stubEnv('RELAPSE_CACHE', join(folder, 'cache'));
  vi.stubEnv('RELAPSE_IMAGE_SOURCE', 'offline');
  vi.stubEnv('DOCKER_HOST', undefined);
  vi.stubEnv('KIND_EXPERIMENTAL_PROVIDER', undefined);
  vi.stubEnv('NO_PROXY', '127.0.0.1');
  vi.stubEnv('no_proxy', '127.0.0.1');
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true, force: true });
  });
  const write = (name: string, text: string | Buffer, mode?: number): string => {
    const file = join(folder, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text, { mode });
    return file;
  };
  const said: string[] = [];
  const invocation: Invocation = {
    progress: { say: (line) => void said.push(line), step: (_, work) => work() },
    signal: new AbortController().signal,
    install: false,
  };
  const stub = (program: string, script: string) => write(join('bin', program), `#!/bin/sh\n${script}\n`, 0o755);
  return { folder, write, stub, invocation, said };
}

/** Until the test ends, the code takes the machine for Linux, where alone it installs an engine or builds images. */
export function onLinux() {
  const { platform } = process;
  Object.defineProperty(process, 'platform', { value: 'linux' });
  onTestFinished(() => void Object.defineProperty(process, 'platform', { value: platform }));
}

/** Serves on loopback until the test ends, and resolves to its host and port. A number is a status with no body. */
export async function webServer(answer: (path: string) => number | string): Promise<string> {
  const server = createServer(({ url = '' }, response) => {
    const reply = answer(url);
    response.writeHead(typeof reply === 'number' ? reply : 200).end(typeof reply === 'number' ? '' : reply);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}
