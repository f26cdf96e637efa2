import { appendFile, mkdir, mkdtemp, readFile, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { InputError } from '../base/errors.ts';
import { writeResults } from '../output/results-file.ts';
import type { Results } from '../results/schema.ts';
import { sampleCheck, sampleDeclaration, sampleResults, sampleWaiver } from '../results/testing/samples.ts';
import { writeChecksums } from './checksums.ts';
import { sealFolder, verifyFolder } from './folder.ts';
import { certify } from './rules.ts';

const results = sampleResults({
  checks: [
    sampleCheck({ id: 'a/good' }),
    sampleCheck({ id: 'a/bug', verdict: 'known-bug' }),
    sampleCheck({ id: 'b/unsure', verdict: 'inconclusive', judgements: sampleCheck().judgements }),
  ],
});

let root: string;
let folder: string;
const at = (path: string) => join(folder, path);

async function seal(sealed: Results, declaration = sampleDeclaration(sealed)) {
  const certification = certify(sealed, declaration);
  writeResults(folder, sealed);
  await sealFolder(folder, certification);
  return certification;
}

beforeEach(async () => {
  root = await mkdtemp(join(tmpdir(), 'relapse-certificate-'));
  folder = join(root, 'out');
  await mkdir(at('evidence'), { recursive: true });
  await writeFile(at('evidence/pod.log'), 'started\n');
  await seal(results);
  return () => rm(root, { recursive: true });
});

test('an intact folder gives its certification, certified or not', async () => {
  expect(await verifyFolder(folder)).toMatchObject({ damage: [], certification: { result: 'not-certified' } });

  const waivers = [sampleWaiver({ check: 'a/bug', expires: '2026-03-10' })];
  const certification = await seal(results, sampleDeclaration(results, { scope: { a: 'cluster' }, waivers }));
  expect(certification.result).toBe('certified');
  expect(await verifyFolder(folder)).toEqual({ damage: [], certification });
});

test('an interrupted run is intact and not certified', async () => {
  await seal({ ...results, ended: 'interrupted', checks: results.checks.slice(0, 1) });
  expect(await verifyFolder(folder)).toMatchObject({ damage: [], certification: { result: 'not-certified' } });
});

test('a folder of version 1 is verified by its own rules, and version 2 refuses its leftovers', async () => {
  const untidy = sampleResults({ leftovers: ['Namespace/relapse-1'] });
  const first = certify(untidy, sampleDeclaration(untidy), 1);
  writeResults(folder, untidy);
  await sealFolder(folder, first);
  expect(first).toMatchObject({ schemaVersion: 1, result: 'certified' });
  expect(await verifyFolder(folder)).toEqual({ damage: [], certification: first });

  await seal(untidy);
  expect(await verifyFolder(folder)).toMatchObject({ damage: [], certification: { result: 'not-certified' } });
});

describe('with declarations', () => {
  const judgements = [{ name: 'it ends', verdict: 'known-bug' as const, lastSeen: 'Running' }];
  const run = sampleResults({
    checks: [sampleCheck({ id: 'a/bug', judgements }), sampleCheck({ id: 'b/skip', verdict: 'skipped' })],
  });
  const declaration = sampleDeclaration(run, {
    builtInChecks: false,
    notApplicable: [{ name: 'b', reason: 'One node.' }],
    knownBugs: [{ check: 'a/bug', breaks: 'it ends', shows: 'Running', report: 'https://bugs.example.com/2' }],
    waivers: [sampleWaiver({ check: 'a/bug' })],
  });

  test('the folder verifies whole', async () => {
    const certification = await seal(run, declaration);
    expect(certification.result).toBe('certified');
    expect(await verifyFolder(folder)).toEqual({ damage: [], certification });
  });

  test.each<[string, (stored: any) => unknown]>([
    ['the reason why "b" is not applicable', (stored) => (stored.notApplicable[0].reason = 'Other.')],
    ['the list of skips that "b" covers', (stored) => (stored.notApplicable[0].skipped = [])],
    ['the result is "certified"', (stored) => delete stored.declaration.notApplicable],
    ['whether the built-in checks', (stored) => (stored.builtInChecks = true)],
    ['what the config declares', (stored) => delete stored.knownBugs[0].declaredByConfig],
    ['what the config declares', (stored) => (stored.declaration.knownBugs[0].shows = 'Pending')],
    ['the result is "certified"', (stored) => [(stored.schemaVersion = 1), (stored.areas[1].result = 'certified')]],
  ])('an edit is named: %s', async (message, edit) => {
    const stored = JSON.parse(JSON.stringify(await seal(run, declaration)));
    edit(stored);
    await sealFolder(folder, stored);
    expect(await verifyFolder(folder)).toEqual({ damage: expect.arrayContaining([expect.stringContaining(message)]) });
  });
});

test('a path that is not a folder is a wrong command line', async () => {
  await expect(verifyFolder(at('nowhere'))).rejects.toThrow(InputError);
  await expect(verifyFolder(at('results.json'))).rejects.toThrow(InputError);
});

test('a folder that holds a link cannot be sealed', async () => {
  await symlink('results.json', at('link'));
  await expect(seal(results)).rejects.toThrow('"link" is a link');
});

async function replaceWithLink(path: string) {
  await rename(at(path), join(root, 'moved'));
  await symlink(join(root, 'moved'), at(path));
}

test.each<[string, () => Promise<void>]>([
  ['"evidence/pod.log" was changed', () => appendFile(at('evidence/pod.log'), '!')],
  ['"evidence/pod.log" is missing', () => rm(at('evidence/pod.log'))],
  ['"results.json" is missing', () => rm(at('results.json'))],
  ['"SHA256SUMS" is missing', () => rm(at('SHA256SUMS'))],
  ['".hidden" was added', () => writeFile(at('.hidden'), '')],
  ['"evidence/SHA256SUMS.sig" was added', () => writeFile(at('evidence/SHA256SUMS.sig'), '')],
  ['"SHA256SUMS.sig" is a link', () => symlink('results.json', at('SHA256SUMS.sig'))],
  ['"loop" is a link', () => symlink('.', at('loop'))],
  ['"results.json" is a link', () => replaceWithLink('results.json')],
  ['line 4 of "SHA256SUMS"', () => appendFile(at('SHA256SUMS'), 'nonsense\n')],
  ['"../outside" is missing', () => appendFile(at('SHA256SUMS'), `${'0'.repeat(64)}  ../outside\n`)],
])('damage is named: %s', async (message, harm) => {
  await harm();
  expect(await verifyFolder(folder)).toEqual({ damage: [expect.stringContaining(message)] });
});

describe('with SHA256SUMS made again', () => {
  test.each<[string, string, (document: any) => unknown]>([
    ['check "a/bug": its verdict is "pass"', 'results', (run) => (run.checks[1].verdict = 'pass')],
    ['check "b/unsure" is "inconclusive', 'results', (run) => (run.checks[2].verdict = 'pass')],
    ['check "a/bug" is "known-bug', 'results', (run) => (run.checks[1] = sampleCheck({ id: 'a/bug' }))],
    ['check "b/unsure" has no result', 'results', (run) => [run.checks.pop(), run.selected.pop()]],
    ['check "a/good" has more than one result', 'results', (run) => run.checks.push(run.checks[0])],
    ['check "c/new" is not in the declared', 'results', (run) => run.checks.push(sampleCheck({ id: 'c/new' }))],
    ['the cluster\'s version is "v1.34.3"', 'results', (run) => (run.cluster.version = 'v1.35.0')],
    ['the start is', 'results', (run) => (run.startedAt = '2020-01-01T00:00:00Z')],
    ['the result is "certified"', 'certification', (stored) => (stored.result = 'certified')],
    ['the result of area "a"', 'certification', (stored) => (stored.areas[0].result = 'certified')],
    ['the known bug "a/bug" is absent', 'certification', (stored) => (stored.knownBugs = [])],
    ['the result of area "b"', 'certification', (stored) => delete stored.declaration.scope.b],
    ['at declaration', 'certification', (stored) => delete stored.declaration],
    ['Upgrade', 'certification', (stored) => (stored.schemaVersion = 4)],
  ])('an edit is still named: %s', async (message, name, edit) => {
    const document = JSON.parse(await readFile(at(`${name}.json`), 'utf8'));
    edit(document);
    await writeFile(at(`${name}.json`), JSON.stringify(document));
    await writeChecksums(folder);
    expect(await verifyFolder(folder)).toEqual({ damage: expect.arrayContaining([expect.stringContaining(message)]) });
  });

  test('a removed certification is still missed', async () => {
    await rm(at('certification.json'));
    await writeChecksums(folder);
    expect(await verifyFolder(folder)).toEqual({ damage: ['"certification.json" is missing'] });
  });
});
