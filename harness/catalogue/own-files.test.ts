import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ConfigMap } from '../kube/kinds.ts';
import { sampleBug } from '../results/testing/samples.ts';
import { pick } from '../sandbox/fixtures.ts';
import { findBugs, findChecks, loadCheck, loadChecks } from './catalogue.ts';
import { loadConfig } from './config.ts';

const settings = { builtInChecks: false, folders: [{ suites: 'suites', fixtures: 'fixtures' }] };
const json = JSON.stringify(settings);
const checkNamed = (id: string) => `{ id: '${id}', rule: 'It holds.', reports: [], seconds: 1, body() {} }`;
const ownCheck = { 'suites/own/rule.check.ts': `export default ${checkNamed('own/rule')};` };
const configured = { 'relapse.config.json': json, ...ownCheck };
const records = (fields = {}) => JSON.stringify({ bugs: [{ ...sampleBug(), ...fields }] });

/** Works in a folder of a new repository, and returns the warnings so far. */
function project(files: Record<string, string>, folder = '.') {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'own-files-')));
  for (const [name, text] of Object.entries({ '.git': '', ...files })) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  const before = process.cwd();
  process.chdir(join(root, folder));
  const warn = vi.spyOn(console, 'warn').mockReturnValue();
  onTestFinished(() => {
    warn.mockRestore();
    process.chdir(before);
    rmSync(root, { recursive: true });
  });
  return () => warn.mock.calls.join('\n');
}

const checks = async () => loadChecks(findChecks(await loadConfig(undefined)));
const ids = async () => (await checks()).map(({ id }) => id);

test.each([
  ...['ts', 'mts', 'js', 'mjs'].map((extension) => [extension, `export default ${json};`]),
  ['cjs', `module.exports = ${json};`],
  ...['yaml', 'yml', 'json'].map((extension) => [extension, json]),
])('relapse.config.%s is used', async (extension, text) => {
  const warnings = project({ [`relapse.config.${extension}`]: text, ...ownCheck });
  expect([await ids(), warnings()]).toEqual([['own/rule'], '']);
});

test('a config in a parent folder is used, and named', async () => {
  const warnings = project(configured, 'suites/own');
  expect(await ids()).toEqual(['own/rule']);
  expect(warnings()).toContain('Using the config ../../relapse.config.json');
});

test("a config outside the repository is not this project's", async () => {
  project({ ...configured, 'other/.git': '' }, 'other');
  expect((await loadConfig(undefined)).file).toBeUndefined();
});

test.each(['relapse.yaml', '.relapserc', 'Relapse.config.yaml', 'kube-relapse.config.ts', 'relapse.config.yaml.txt'])(
  '%s is refused',
  async (name) => {
    project({ [name]: 'folders: []' });
    await expect(loadConfig(undefined)).rejects.toThrow(`${name} looks like a config`);
  },
);

test('what only resembles a config is left alone, and an empty --config is refused', async () => {
  project({ 'relapse.yaml': 'kind: Job', 'relapse.config.ci.yaml': json, 'relapse.config.ts.bak': '' });
  expect((await loadConfig(undefined)).file).toBeUndefined();
  await expect(loadConfig('')).rejects.toThrow('--config is empty');
});

test.each([
  [ownCheck, 'in suites are not loaded'],
  [{ ...ownCheck, 'relapse.config.yaml': 'exclude: [jobs]' }, 'in suites are not loaded'],
  [{ 'relapse.config.json': json, 'suites/pod.yaml': '' }, 'which has no *.check.ts'],
])('folders that give nothing are mentioned (%#)', async (files, message) => {
  const warnings = project(files);
  await loadConfig(undefined);
  expect(warnings()).toContain(message);
});

test.each([
  ['other.check.js', 'export default check({});', 'looks like a check'],
  ['known-bugs.yaml', '# Ours\nbugs: []', 'looks like records'],
  ['Bugs.json', records(), 'looks like records'],
  ['symptoms.js', 'export default [{ suspect() {} }];', 'looks like symptoms'],
  ['measurements.json', '{ "schemaVersion": 1 }', 'looks like measurements'],
  ['a.check.ts', `export default ${checkNamed('own/a')}; export const b = ${checkNamed('own/b')};`, 'second check'],
])('%s, which would not be loaded, is refused', async (name, text, message) => {
  project({ ...configured, [`suites/own/${name}`]: text });
  await expect(checks()).rejects.toThrow(message);
});

test('a helper, a compiled copy and a linked area are in order', async () => {
  project({
    ...configured,
    'suites/own/rule.check.js': 'export default check({});',
    'suites/own/make-check.ts': 'export const make = () => check({});',
    'suites/own/more.ts': "import { make } from './make-check.js';",
    'elsewhere/rule.check.ts': `export default ${checkNamed('linked/rule')};`,
  });
  symlinkSync('../elsewhere', 'suites/linked');
  expect(await ids()).toEqual(['linked/rule', 'own/rule']);
});

test.each(['bugs.yaml', 'bugs.yml', 'bugs.json'])('records are read from %s', async (name) => {
  project({ ...configured, [`suites/own/${name}`]: records() });
  expect((await findBugs(await loadConfig(undefined))).bugs).toEqual([sampleBug()]);
});

test("two of a user's records cannot share an id", async () => {
  project({ ...configured, 'suites/a/bugs.yaml': records(), 'suites/b/bugs.yaml': records() });
  await expect(checks()).rejects.toThrow('is also in');
});

test("a user's record of a catalogued bug wins, but excuses nothing in a built-in check", async () => {
  const id = 'kubernetes#135628';
  const warnings = project({
    'relapse.config.json': JSON.stringify({ folders: settings.folders }),
    'suites/own/bugs.yaml': records({ id, hits: 'Our billing agent.', fixedIn: [] }),
  });
  const config = await loadConfig(undefined);
  expect((await findBugs(config)).bugs.filter((bug) => bug.id === id)).toMatchObject([{ hits: 'Our billing agent.' }]);
  expect(warnings()).toContain(`a record of "${id}" too`);
  const builtIn = await loadCheck(findChecks(config).find((one) => one.id === 'selinux/failed-pod-does-not-conflict')!);
  expect(builtIn.knownBugs?.find(({ bug }) => bug === id)?.record.fixedIn).toContainEqual(
    expect.objectContaining({ release: '1.34.4' }),
  );
});

test('a fixture may end in .yml, leave names to the server, and be saved from a cluster', async () => {
  const metadata = [
    'generateName: red-',
    'generateName: blue-',
    'name: a, uid: u, resourceVersion: "7", managedFields: []',
  ];
  const fixture = metadata
    .map((fields) => `{ apiVersion: v1, kind: ConfigMap, metadata: { ${fields} } }`)
    .join('\n---\n');
  project({ ...configured, 'fixtures/own/rule.yml': fixture });
  const [{ manifests }] = await checks();
  expect(['red-', 'blue-', 'a'].map((name) => pick(manifests, ConfigMap, name).metadata)).toEqual([
    { generateName: 'red-' },
    { generateName: 'blue-' },
    { name: 'a' },
  ]);
  expect(() => pick([...manifests, ...manifests], ConfigMap, 'red-')).toThrow('more than one ConfigMap');
});
