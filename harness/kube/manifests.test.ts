import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import which from 'which';
import { readManifests } from './manifests.ts';

const directory = mkdtempSync(path.join(tmpdir(), 'manifests-'));
afterAll(() => rmSync(directory, { recursive: true }));

function file(content: string | Buffer, name = 'input.yaml'): string {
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
    'UTF-16': Buffer.from(`\uFEFF${YAML}`, 'utf16le'),
    'big-endian UTF-16': Buffer.from(`\uFEFF${YAML}`, 'utf16le').swap16(),
    'a comment in Latin-1': Buffer.from(`# café\n${YAML}`, 'latin1'),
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

describe('shapes that kubectl reads', () => {
  const HEAD = 'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: a }\n';
  const bare = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } };
  const specs: [string, string, unknown][] = [
    ['a list level with its key', '\n  verbs: [\n  "get",\n  list\n  ]\n  n1: 1', { verbs: ['get', 'list'], n1: 1 }],
    ['brackets at the margin', '\n  a:\n  - {b:\n[c\nd]\n}\n  - e', { a: [{ b: ['c d'] }, 'e'] }],
    ['JSON indented with tabs', '{\n\t"a": [\n\t\t"b"\n\t]\n}', { a: ['b'] }],
    ['quotes at the margin', `\n  a: "b\nc"\n  d: 'e\n\nf'\n  g: |\n    h`, { a: 'b c', d: 'e\nf', g: 'h\n' }],
    ['comments with no space', '\n  a: "b"#c\n  d: [1,#c\n    2]#c\n  e: f#g', { a: 'b', d: [1, 2], e: 'f#g' }],
    ['escapes in a command', String.raw`"echo \'a\' \\'` + '\\\n\n   b"', "echo 'a' \\'\nb"],
    ['a dash for standard input', '[cat, -, -n, -]', ['cat', '-', '-n', '-']],
    ['an operator in an enum', '\n- =\n- =~', ['=', '=~']],
    ['a label twice', '\n  app: shop\n  tier: web\n  app: "shop"', { app: 'shop', tier: 'web' }],
    ['a block twice', '\n  a: &a { b: 1, c: [2] }\n  a: { c: [2], b: 1 }\n  a: *a', { a: { b: 1, c: [2] } }],
    ['tags of collections', '[!!set { a }, !!omap [b: 1]]', [{ a: null }, [{ b: 1 }]]],
    ['a long number as a key', '{ 9007199254740993: a }', { '9007199254740993': 'a' }],
    ['large integers that keep their digits', '[9007199254740992, 1000000000000000000]', [2 ** 53, 1e18]],
    [
      'an int64 bound',
      '{ openAPIV3Schema: { maximum: 9223372036854775807 } }',
      { openAPIV3Schema: { maximum: 2 ** 63 } },
    ],
  ];
  const json = JSON.stringify(bare, null, 2);
  const shapes: [string, string, unknown[]][] = [
    ...specs.map(([name, text, spec]): [string, string, unknown[]] => [
      name,
      `${HEAD}spec: ${text}\n`,
      [{ ...bare, spec }],
    ]),
    ['JSON objects in a row', `${json}\n${json}${json}`, [bare, bare, bare]],
    ['files joined into one', `${HEAD}---#next\n${HEAD}---\n\uFEFF${HEAD}`, [bare, bare, bare]],
    ['a typed list', `apiVersion: v1\nkind: ConfigMapList\nitems:\n- metadata: { name: a }\n- ${json}`, [bare, bare]],
  ];

  test.each(shapes)('%s', async (_name, content, expected) => {
    expect(await readManifests(file(content))).toEqual(expected);
  });

  test.skipIf(!which.sync('kubectl', { nothrow: true })).each(shapes)('%s, by kubectl', (_name, content, expected) => {
    const args = ['patch', '--local', '-f', file(content), '--type', 'merge', '-p', '{}', '-o', 'json'];
    const sent = execFileSync('kubectl', args, { env: { ...process.env, KUBECONFIG: file('', 'kubeconfig') } });
    expect(JSON.parse(`[${sent.toString().replaceAll('\n}\n{', '},{')}]`)).toEqual(expected);
  });

  test('an object whose kind ends in List is not a list', async () => {
    const shopping = { ...bare, kind: 'ShoppingList', items: ['milk'] };
    expect(await readManifests(file(JSON.stringify(shopping)))).toEqual([shopping]);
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
