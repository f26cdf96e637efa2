import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { messageOf } from '../base/errors.ts';
import { runProgram } from '../base/programs.ts';
import { answeringEngine, ensureEngine } from './engine/engine.ts';
import { downloadKind, ensureKind } from './kind/program.ts';
import { bareMachine, webServer } from './testing/machine.ts';

describe('a program', () => {
  test('that fails gives its output, and a command that does the same when pasted', async () => {
    bareMachine().stub('tool', 'echo "$MODE|$1|$2" >&2; exit 7');
    const message = await runProgram('tool', ['two words', "it's $HOME"], { env: { MODE: 'a b' } }).catch(messageOf);
    const [, command = '', output] = /^This command failed: (.*)\n(.*)$/.exec(message) ?? [];
    expect(output).toBe("a b|two words|it's $HOME");
    expect(spawnSync('/bin/sh', ['-c', command], { encoding: 'utf8' })).toMatchObject({
      status: 7,
      stderr: `${output}\n`,
    });
  });

  test('that is missing is named', async () => {
    bareMachine();
    await expect(runProgram('absent', ['version'])).rejects.toThrow(/absent version\n.*ENOENT/s);
  });

  test('that hangs is stopped, with what it started', async () => {
    bareMachine().stub('tool', '/bin/sleep 100 & wait');
    await expect(runProgram('tool', [], { timeoutMs: 100 })).rejects.toThrow('no answer in 100 ms');
  });
});

describe('the engine', () => {
  const clientOnly = '[ "$1" = --version ]';

  test.each([
    ['docker', 'podman'],
    ['podman', 'docker'],
  ])('is %s when %s is only a client', async (working, idle) => {
    const { stub } = bareMachine();
    stub(working, 'exit 0');
    stub(idle, clientOnly);
    expect(await answeringEngine()).toMatchObject({ name: working, env: { KIND_EXPERIMENTAL_PROVIDER: working } });
  });

  test('is not installed under --no-install', async () => {
    const { stub, invocation, folder } = bareMachine();
    stub('docker', clientOnly);
    stub('apt-get', `: > '${folder}/installed'`);
    await expect(ensureEngine(invocation)).rejects.toThrow(/Neither Docker nor Podman answers\..*install .*podman/);
    expect(existsSync(join(folder, 'installed'))).toBe(false);
  });
});

describe('kind', () => {
  const program = '#!/bin/sh\necho downloaded\n';
  const digestOf = (text: string) => `${createHash('sha256').update(text).digest('hex')}  kind\n`;

  async function download(version: string, published: string | number) {
    const { folder, invocation } = bareMachine();
    const host = await webServer((path) => (path.endsWith('.sha256sum') ? published : program));
    const file = join(folder, 'tools', 'kind');
    return { file, problem: await downloadKind(version, file, invocation.signal, `http://${host}`).catch(messageOf) };
  }

  test('on PATH is used if it is new enough', async () => {
    const { stub, invocation } = bareMachine();
    const kind = stub('kind', 'echo kind v0.31.0 go1.25.5 linux/amd64');
    expect(await ensureKind(invocation, '0.31.0')).toBe(kind);
  });

  test('is downloaded, ready to run, if its digest is right', async () => {
    const { file, problem } = await download('9.9.9', digestOf(program));
    expect(problem).toBeUndefined();
    expect(execFileSync(file, { encoding: 'utf8' })).toBe('downloaded\n');
  });

  test.each([
    ['is wrong', '9.9.9', digestOf('another'), 'Refusing'],
    ['is not published', '9.9.9', 404, 'HTTP 404. Put kind on PATH'],
    ['is as published, but not as pinned', '0.31.0', digestOf(program), 'Refusing'],
  ])('is not kept if its digest %s', async (_, version, published, message) => {
    const { file, problem } = await download(version, published);
    expect(problem).toContain(message);
    expect(existsSync(file)).toBe(false);
  });
});
