import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { messageOf } from '../base/errors.ts';
import { runProgram } from '../base/programs.ts';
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

  test('pipes files larger than any buffer in and out, and says why it failed', async () => {
    const { write, folder } = bareMachine();
    const files = { inputFile: write('in', Buffer.alloc(20e6, 0xff)), outputFile: join(folder, 'out') };
    await runProgram('/bin/cat', [], files);
    expect(readFileSync(files.outputFile).equals(readFileSync(files.inputFile))).toBe(true);
    await expect(runProgram('/bin/sh', ['-c', 'echo $0 >&2; exit 1', 'full'], files)).rejects.toThrow(/\nfull$/);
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

describe('kind', () => {
  const program = '#!/bin/sh\necho kind v9.9.9\n';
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

  test.each([
    ['a broken shim on PATH', 'kind', 'echo "No version is set for kind" >&2; exit 126', 'No version is set'],
    ['an old one on PATH', 'kind', 'echo kind v0.20.0', 'is 0.20.0, and this release needs 9.9.9'],
    ['a conda-forge that lags', 'micromamba', 'echo "kubernetes-kind does not exist" >&2; exit 1', 'does not exist'],
  ])('comes from the next source after %s, with the cause', async (_, name, script, cause) => {
    const { stub, invocation, said, folder } = bareMachine();
    stub(name, script);
    const host = await webServer((path) => (path.endsWith('.sha256sum') ? digestOf(program) : program));
    expect(await ensureKind(invocation, '9.9.9', { releases: `http://${host}` })).toBe(
      join(folder, 'cache/kind/9.9.9/kind'),
    );
    expect(said).toEqual([expect.stringContaining(cause)]);
  });

  test('that no source gives ends the run with the remedy', async () => {
    const { invocation, said } = bareMachine();
    const host = await webServer(() => 404);
    await expect(ensureKind(invocation, '9.9.9', { releases: `http://${host}` })).rejects.toThrow('Put one on PATH');
    expect(said).toEqual([expect.stringContaining('HTTP 404')]);
  });

  test('is not downloaded offline', async () => {
    const { invocation } = bareMachine();
    const asked: string[] = [];
    const host = await webServer((path) => String(asked.push(path)));
    await expect(ensureKind(invocation, '9.9.9', { offline: true, releases: `http://${host}` })).rejects.toThrow(
      'offline allows no download',
    );
    expect(asked).toEqual([]);
  });

  test('is downloaded, ready to run, if its digest is right', async () => {
    const { file, problem } = await download('9.9.9', digestOf(program));
    expect(problem).toBeUndefined();
    expect(execFileSync(file, { encoding: 'utf8' })).toBe('kind v9.9.9\n');
  });

  test.each([
    ['is wrong', '9.9.9', digestOf('another'), 'Refusing'],
    ['is not published', '9.9.9', 404, 'HTTP 404'],
    ['is as published, but not as pinned', '0.31.0', digestOf(program), 'Refusing'],
  ])('is not kept if its digest %s', async (_, version, published, message) => {
    const { file, problem } = await download(version, published);
    expect(problem).toContain(message);
    expect(existsSync(file)).toBe(false);
  });
});
