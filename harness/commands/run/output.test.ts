import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeOwn } from '../../output/own-files.ts';
import { readResults, writeResults } from '../../output/results-file.ts';
import type { Results } from '../../results/schema.ts';
import { sampleCheck, sampleResults } from '../../results/testing/samples.ts';
import { identityOf, relapse, sampleConfig, terminal } from '../testing/terminal.ts';

function snapshotOf(folder: string) {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const contentOf = (path: string) => (statSync(path).isFile() ? readFileSync(path, 'utf8') : 'a folder');
  return Object.fromEntries(names.map((name) => [name, contentOf(join(folder, name))]));
}

describe('the earlier output is untouched by', () => {
  async function earlierCertification() {
    const machine = await terminal();
    writeResults(machine.out, sampleResults());
    for (const name of ['report.html', 'certification.json', 'SHA256SUMS']) writeOwn(machine.out, name, 'earlier');
    return machine;
  }

  test.each(['run', 'certify'])('%s with a mistyped kubeconfig, or a refused login', async (command) => {
    const { server, folder, out, sample, onFake } = await earlierCertification();
    const before = snapshotOf(out);
    server.acceptedTokens = [];
    expect((await relapse(command, ...sample, '--kubeconfig', join(folder, 'mistyped'))).code).toBe(2);
    expect((await relapse(command, ...onFake)).code).toBe(3);
    expect(snapshotOf(out)).toEqual(before);
  });

  test.each([
    ['run', 'SHA256SUMS.sig', 'signed certification'],
    ['certify', 'SHA256SUMS.asc', 'signed certification'],
    ['certify', 'evidence/notes.txt', 'holds "evidence/notes.txt"'],
  ])('%s in a folder with %s', async (command, name, message) => {
    const { write, out, onFake } = await earlierCertification();
    write(`out/${name}`, 'mine');
    const before = snapshotOf(out);
    expect(await relapse(command, ...onFake)).toEqual({ code: 2, output: expect.stringContaining(message) });
    expect(snapshotOf(out)).toEqual(before);
  });

  test("a run whose config's set-up is refused", async () => {
    const { server, write, out } = await earlierCertification();
    const before = snapshotOf(out);
    const config = write('config.ts', "export default { setUp: ({ apply }) => apply('absent.yaml') };");
    const args = ['jobs/suspended-empty', '--config', config, '--out', out, '--kubeconfig', server.kubeconfig];
    expect((await relapse('run', ...args)).output).toContain('absent.yaml');
    expect(snapshotOf(out)).toEqual(before);
  });

  test.each([
    [['matrix', '1.29.4'], 'matrix.json', '{ "schemaVersion": 1, "releases": [] }'],
    [['prove', 'selinux'], 'proof.json', '{ "schemaVersion": 1, "checks": [] }'],
  ])('%j with no cluster to be had', async (args, name, text) => {
    const { write, out } = await terminal();
    write(`out/${name}`, text);
    expect((await relapse(...args, '--no-install', '--out', out)).code).toBe(3);
    expect(snapshotOf(out)).toEqual({ [name]: text });
  });
});

test.each([
  [['run'], 'junit.xml'],
  [['matrix', '1.29.4'], 'matrix.md'],
  [['matrix', '1.29.4'], '1.29.4/report.html'],
  [['prove'], 'proof.json'],
])("%j refuses to overwrite somebody else's %s", async (args, name) => {
  const { write, sample } = await terminal();
  const theirs = write(`out/${name}`, 'theirs');
  expect(await relapse(...args, '--no-install', ...sample)).toEqual({
    code: 2,
    output: expect.stringContaining('not ours to replace'),
  });
  expect(readFileSync(theirs, 'utf8')).toBe('theirs');
});

test('a downloaded results.json does not make the reports beside it ours', async () => {
  const { folder, write, out } = await terminal();
  write('out/results.json', JSON.stringify(sampleResults()));
  write('out/junit.xml', 'our unit tests');
  write('out/summary.md', 'our release notes');
  writeResults(join(folder, 'shard'), sampleResults({ shard: { index: 1, total: 1 } }));
  const before = snapshotOf(out);
  expect(await relapse('merge', join(folder, 'shard'), '--out', out)).toEqual({
    code: 2,
    output: expect.stringContaining('junit.xml" is not ours to replace'),
  });
  expect(snapshotOf(out)).toEqual(before);
});

test.each([[['run']], [['certify']], [['matrix', '1.29.4']], [['prove']]])(
  '%j finds an unwritable --out before it looks for a cluster',
  async (args) => {
    const { write } = await terminal();
    const out = join(write('file', ''), 'out');
    expect(await relapse(...args, '--no-install', '--config', sampleConfig, '--out', out)).toEqual({
      code: 3,
      output: expect.stringMatching(/^relapse: Cannot write to .*choose an --out.*\n$/),
    });
  },
);

test("a run replaces its own evidence, and leaves a user's files among it", async () => {
  const { write, out, onFake } = await terminal();
  const theirs = ['evidence/sample/breaks/record.jsonl', 'evidence/notes.txt', 'SHA256SUMS'];
  for (const name of theirs) write(`out/${name}`, 'mine');
  await relapse('run', 'breaks', ...onFake);
  expect(existsSync(join(out, 'evidence/sample/breaks/record.2.jsonl'))).toBe(true);

  expect((await relapse('run', 'holds', ...onFake)).code).toBe(0);

  const after = snapshotOf(out);
  expect(theirs.map((name) => after[name])).toEqual(['mine', 'mine', 'mine']);
  expect(readdirSync(join(out, 'evidence/sample/breaks'))).toEqual(['record.jsonl']);
});

test('a certification replaces an unsigned one, and verifies', async () => {
  const { write, server, out } = await terminal();
  const suites = join(sampleConfig, '..', 'checks');
  const fixtures = join(sampleConfig, '..', 'fixtures');
  const config = write('config.json', JSON.stringify({ builtInChecks: false, folders: [{ suites, fixtures }] }));
  const args = ['--profile', 'quick', '--config', config, '--out', out, '--kubeconfig', server.kubeconfig];
  expect([(await relapse('certify', ...args)).code, (await relapse('certify', ...args)).code]).toEqual([1, 1]);
  expect((await relapse('verify', out)).code).toBe(1);
});

test('--failed FILTER keeps the other failures and their evidence for a later --failed', async () => {
  const { server, out, onFake } = await terminal();
  const breaks = sampleCheck({ id: 'sample/breaks', verdict: 'fail', evidence: 'evidence/sample/breaks' });
  const checks = [breaks, sampleCheck({ id: 'sample/holds', verdict: 'fail' })];
  writeResults(out, sampleResults({ checks, cluster: identityOf(server) }));
  writeOwn(out, 'evidence/sample/breaks/events.txt', 'earlier');
  const evidence = join(out, 'evidence/sample/breaks/events.txt');

  expect(await relapse('run', '--failed', 'holds', ...onFake)).toEqual({
    code: 1,
    output: expect.stringContaining('for a later --failed: sample/breaks'),
  });
  expect((await readResults(out)).checks).toMatchObject([
    { id: 'sample/holds', verdict: 'pass' },
    { id: 'sample/breaks', verdict: 'fail', notes: [expect.stringContaining('from run a1b2c3')] },
  ]);
  expect(readFileSync(evidence, 'utf8')).toBe('earlier');

  expect((await relapse('run', '--failed', ...onFake)).code).toBe(1);
  expect((await readResults(out)).checks).toMatchObject([{ id: 'sample/breaks', notes: [] }]);
  expect(existsSync(evidence)).toBe(false);
});

test('matrix keeps the results of a release that it could not run, and --collect refuses them', async () => {
  const { out, sample } = await terminal();
  const folder = join(out, '1.34.3');
  writeResults(folder, sampleResults());
  expect((await relapse('matrix', '1.34.3', '--no-install', ...sample)).code).toBe(3);
  expect(await readResults(folder)).toEqual({ ...sampleResults(), bugs: [] });
  expect(await relapse('matrix', '1.34.3', '--collect', ...sample)).toEqual({
    code: 3,
    output: expect.stringContaining('a later matrix could not run it'),
  });
});

test("merge copies evidence without overwriting a user's", async () => {
  const { folder, write, out } = await terminal();
  const checks = [sampleCheck({ id: 'a/b', verdict: 'fail', evidence: 'evidence/a/b' })];
  writeResults(join(folder, 'shard'), sampleResults({ checks, shard: { index: 1, total: 1 } }));
  write('shard/evidence/a/b/events.txt', 'ours');
  write('out/evidence/a/b/events.txt', 'mine');
  const merge = async () => (await relapse('merge', join(folder, 'shard'), '--out', out)).code;
  expect([await merge(), await merge()]).toEqual([1, 1]);
  expect(snapshotOf(join(out, 'evidence/a/b'))).toEqual({ 'events.txt': 'mine', 'events.2.txt': 'ours' });
});

test.each([
  ['pass', 3],
  ['fail', 1],
] as const)('with a %s and a leftover, merge and matrix name the leftover and exit %d', async (verdict, code) => {
  const { folder, out, sample } = await terminal();
  const facts: Partial<Results> = { leftovers: ['Namespace/stuck'], shard: { index: 1, total: 1 } };
  const release = join(out, '1.34.3');
  mkdirSync(release, { recursive: true });
  writeResults(release, sampleResults({ checks: [sampleCheck({ verdict })], ...facts }));
  const expected = { code, output: expect.stringContaining('Namespace/stuck') };
  expect(await relapse('merge', release, '--out', join(folder, 'merged'))).toEqual(expected);
  expect(await relapse('matrix', '1.34.3', '--collect', ...sample)).toEqual(expected);
});

test('a run that passes but cannot clean up says so, and exits 3', async () => {
  const { server, onFake } = await terminal();
  server.failNext(400, { when: ({ query }) => query.get('labelSelector')?.includes('ledger') === true });
  expect(await relapse('run', 'holds', ...onFake)).toEqual({
    code: 3,
    output: expect.stringMatching(/clean-up did not finish.*Left in the cluster/s),
  });
});
