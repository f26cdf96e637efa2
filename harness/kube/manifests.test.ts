import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import which from 'which';
import { readManifests } from './manifests.ts';

const directory = mkdtempSync(path.join(tmpdir(), 'manifests-'));
afterAll(() => rmSync(directory, { recursive: true }));

function file(content: string, name = 'input.yaml'): string {
  writeFileSync(path.join(directory, name), content);
  return path.join(directory, name);
}

const YAML = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  script: |\n    one\n    two\n';
const OBJECT = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' }, data: { script: 'one\ntwo\n' } };

test.each(
  Object.entries({
    CRLF: YAML.replaceAll('\n', '\r\n'),
    CR: YAML.replaceAll('\n', '\r'),
    'a BOM': `\uFEFF${YAML}`,
    'comments and empty documents': `# top\n---\n---\n# nothing\n---\n${YAML}---\n`,
    'anchors and merge keys': YAML.replace('name: a', '<<: &named { name: a }\n  <<: *named'),
    JSON: `\uFEFF${JSON.stringify(OBJECT, null, '\t')}`,
    'a List': JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [OBJECT] }),
  }),
)('a manifest reads the same with %s', async (_form, content) => {
  expect(await readManifests(file(content))).toEqual([OBJECT]);
});

describe('scalars', () => {
  const numbers = {
    '0644': 420,
    '0o17': 15,
    '089': 89,
    '-0x1F': -31,
    '0b11': 3,
    '1_000': 1000,
    '1e3': 1000,
    '.5': 0.5,
  };
  const others = { y: true, N: false, yes: true, Off: false, '~': null, '"yes"': 'yes', '!!binary aGk=': 'hi' };
  const strings = [
    '1:30',
    '1:30.5',
    '2001-01-01',
    '2001-01-01T00:00:00Z',
    '.',
    'e3',
    '_1',
    '1e999',
    'yEs',
    '1.2.3',
    '500m',
  ];
  const scalars = [...Object.entries({ ...numbers, ...others }), ...strings.map((text) => [text, text])];
  const manifest = `${YAML}scalars:\n${scalars.map(([source]) => `- ${source}\n`).join('')}
keys: { y: 1, 010: 2 }
base: &base { p: 1, q: 2 }
above: &above { p: 9, <<: *base }
below: { <<: *base, p: 9 }
nested: { <<: [*above, { p: 7, r: 3 }] }
`;

  test('follow YAML 1.1 as Go reads it', async () => {
    expect(await readManifests(file(manifest))).toMatchObject([
      { scalars: scalars.map(([, value]) => value), keys: { true: 1, 8: 2 }, above: { p: 1 }, below: { p: 9 } },
    ]);
  });

  test.skipIf(!which.sync('kubectl', { nothrow: true }))('are what kubectl would send', async () => {
    const args = ['patch', '--local', '-f', file(manifest), '--type', 'merge', '-p', '{}', '-o', 'json'];
    const sent = execFileSync('kubectl', args, { env: { ...process.env, KUBECONFIG: file('', 'kubeconfig') } });
    expect(await readManifests(file(manifest))).toEqual([JSON.parse(sent.toString())]);
  });
});

test('a manifest must say what it is and have a name', async () => {
  await expect(readManifests(file('# nothing\n---\n'))).rejects.toThrow('there is no manifest');
  await expect(readManifests(file(`${YAML}---\nkind: Pod\nmetadata: { name: a }`))).rejects.toThrow(
    ':10:1: apiVersion is missing',
  );
  const list = 'kind: List\nitems:\n- apiVersion: v1\n  kind: Pod\n  metadata: {}';
  await expect(readManifests(file(list))).rejects.toThrow(':5:3: metadata: it needs a name or a generateName');
});
