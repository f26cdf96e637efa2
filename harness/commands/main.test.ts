import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { selfSigned } from '../kube/testing/certificates.ts';
import { failure } from '../kube/testing/fake-api-server.ts';
import { fakeServer, secureServer } from '../kube/testing/fake-cluster.ts';
import { writeResults } from '../output/results-file.ts';
import { sampleResults } from '../results/testing/samples.ts';
import { relapse, sampleConfig, terminal } from './testing/terminal.ts';

test("every command's help has an example", async () => {
  const visited: string[] = [];
  const visit = async (words: string[]): Promise<void> => {
    const { code, output } = await relapse(...words, '--help');
    const command = ['relapse', ...words].join(' ');
    visited.push(command);
    expect(code).toBe(0);
    expect(output).toContain(`Example:\n  ${command}`);
    const listed = /^Commands:\n([^]*?)\n\n/m.exec(output)?.[1] ?? '';
    for (const [, name = ''] of listed.matchAll(/^ {2}(?!help)(\w+)/gm)) await visit([...words, name]);
  };
  await visit([]);
  expect(visited).toEqual(expect.arrayContaining(['relapse run', 'relapse verify', 'relapse cluster down']));
});

describe('a wrong command line exits 2 before any request:', () => {
  test.each([
    [['rnu'], 'Did you mean run?'],
    [['run', '--strcit'], 'Did you mean --strict?'],
    [['run', 'sample/hlods'], 'Did you mean "sample/holds"?'],
    [['run', 'holds', 'braeks'], 'Did you mean "breaks"?'],
    [['run', 'lingers'], 'Add --slow'],
    [['run', '--parallel', '0'], 'whole number'],
    [['run', '--kubernetes', '1.34.3'], 'cannot be used with'],
    [['run', '--kubernetes', '1.2.3'], 'Available: 1.29, 1.30'],
    [['run', '--image', 'worklaod=busybox'], 'The images are: workload'],
    [['certify', 'holds'], 'refuses the filter "holds"'],
  ])('%j', async (args, message) => {
    const { server, onFake } = await terminal();
    expect(await relapse(...args, ...onFake)).toEqual({ code: 2, output: expect.stringContaining(message) });
    expect(server.requests).toEqual([]);
  });
});

test('--failed says so when everything passed, and keeps the results', async () => {
  const { out, onFake } = await terminal();
  writeResults(out, sampleResults());
  expect(await relapse('run', '--failed', ...onFake)).toEqual({
    code: 2,
    output: expect.stringContaining('nothing to run'),
  });
  expect(existsSync(join(out, 'results.json'))).toBe(true);
});

test('certify refuses a folder that holds something else, and leaves it', async () => {
  const { write, onFake } = await terminal();
  const notes = write('out/notes.txt', 'mine');
  expect(await relapse('certify', ...onFake)).toEqual({
    code: 2,
    output: expect.stringContaining('holds "notes.txt"'),
  });
  expect(readFileSync(notes, 'utf8')).toBe('mine');
});

describe('one line gives the cause and the remedy within 15 s of', () => {
  async function complaintAbout(kubeconfig: string, sample: string[]) {
    const began = performance.now();
    const { code, output } = await relapse('run', ...sample, '--kubeconfig', kubeconfig);
    expect(performance.now() - began).toBeLessThan(15_000);
    expect(code).toBe(3);
    return output.replace(/^Run \w+ on .*\n(.* reached its end of life .*\n)?/, '');
  }

  test('an unreachable server', async () => {
    const { server, sample } = await terminal();
    await server.goDown();
    expect(await complaintAbout(server.kubeconfig, sample)).toMatch(
      /^relapse: .*cannot be reached.*Check that it is running.*\n$/,
    );
  });

  test('a bad certificate', async () => {
    const { kubeconfig } = await fakeServer({ tls: selfSigned('stranger') });
    const { sample } = await terminal();
    expect(await complaintAbout(kubeconfig, sample)).toMatch(/^relapse: .*TLS handshake.*Check the certificates.*\n$/);
  });

  test('an expired token', async () => {
    const server = await secureServer();
    const { sample } = await terminal();
    server.acceptedTokens = ['fresh-token'];
    const kubeconfig = server.writeKubeconfig({ user: { token: 'stale-token' } });
    expect(await complaintAbout(kubeconfig, sample)).toMatch(/^relapse: .*may have expired.*Log in again.*\n$/);
  });

  test('no permission', async () => {
    const { server, sample } = await terminal();
    const forbidden = failure(403, 'Forbidden', 'User "viewer" cannot create resource "namespaces"');
    server.intercept(({ method }) => (method === 'POST' ? forbidden : undefined));
    expect(await complaintAbout(server.kubeconfig, sample)).toMatch(/^relapse: .*cannot create.*Grant the role.*\n$/);
  });
});

describe('a config', () => {
  const [suites, fixtures] = ['checks', 'fixtures'].map((name) => join(dirname(sampleConfig), name));
  const json = JSON.stringify({ builtInChecks: false, folders: [{ suites, fixtures }] }, undefined, 2);
  const yaml = `# Ours alone.\nbuiltInChecks: false # none\nfolders:\n  - suites: ${suites}\n    fixtures: ${fixtures}\n`;
  const fromWindows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;

  test.each([
    ['comments.yaml', yaml],
    ['windows.yaml', fromWindows(yaml)],
    ['windows.json', fromWindows(json)],
    ['module.ts', `export default ${json};`],
  ])('reads the same as %s', async (name, text) => {
    const { write } = await terminal();
    const { output } = await relapse('list', '--json', '--config', write(name, text));
    expect(JSON.parse(output)).toMatchObject([
      { id: 'sample/breaks', reports: [], slow: false },
      { id: 'sample/holds', slow: false },
      { id: 'sample/lingers', slow: true },
    ]);
  });

  test('with a misspelt key is refused by name', async () => {
    const { write } = await terminal();
    const file = write('config.yaml', 'builtinChecks: false\n');
    expect(await relapse('list', '--config', file)).toEqual({
      code: 2,
      output: expect.stringMatching(/config\.yaml.*builtinChecks/s),
    });
  });
});

test('a misspelt key in the waivers is refused before any request', async () => {
  const { server, write, onFake } = await terminal();
  const file = write(
    'waivers.yaml',
    'waivers:\n  - { check: sample/breaks, reason: old, owner: us, expirse: 2030-01-31 }\n',
  );
  expect(await relapse('certify', '--waivers', file, ...onFake)).toEqual({
    code: 2,
    output: expect.stringContaining('expirse'),
  });
  expect(server.requests).toEqual([]);
});
