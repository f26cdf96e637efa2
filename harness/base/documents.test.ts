import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import which from 'which';
import { z } from 'zod';
import { readManifests } from '../kube/manifests.ts';
import { MAX_FILE_BYTES, readDocuments, readValidated, validated } from './documents.ts';
import { InputError } from './errors.ts';

const directory = mkdtempSync(path.join(tmpdir(), 'documents-'));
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

const aliasBomb = Array.from(
  { length: 20 },
  (_, level) => `a${level + 1}: &a${level + 1} [${`*a${level}, `.repeat(9)}]`,
);

test.each<[string, string | Buffer]>([
  ['input.yaml:3:3: duplicate key "b"', 'a:\n  b: 1\n  b: 2\n'],
  ['input.yaml:1:10: duplicate key "a"', '{"a": 1, "a": 2}'],
  ['input.yaml:2:1: Tabs are not allowed', 'a:\n\tb: 1\n'],
  ['input.yaml:1:4: the alias *b has no anchor', 'a: *b'],
  ['input.yaml:1:8: the alias *a is inside its own anchor', 'a: &a [*a]'],
  ['input.yaml:5:10: aliases expand more than the limit of 1000', ['a0: &a0 x', ...aliasBomb].join('\n')],
  ['aliases expand to more than the limit of 3 MiB', `a: &a ${'x'.repeat(10_000)}\nb: [${'*a, '.repeat(500)}]`],
  ['input.yaml:1:4: JSON has no number .inf', 'a: .inf'],
  ['input.yaml:1:4: a key must be plain text', 'a: {{ template }}'],
  ['larger than the limit of 3 MiB', '#'.repeat(MAX_FILE_BYTES + 1)],
  ['not valid for encoding utf-8', Buffer.from('a: é', 'latin1')],
])('refuses with: %s', async (message, content) => {
  const error = await readDocuments(file(content)).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

test('a manifest must say what it is and have a name', async () => {
  await expect(readManifests(file('# nothing\n---\n'))).rejects.toThrow('there is no manifest');
  await expect(readManifests(file(`${YAML}---\nkind: Pod\nmetadata: { name: a }`))).rejects.toThrow(
    ':10:1: apiVersion is missing',
  );
  const list = 'kind: List\nitems:\n- apiVersion: v1\n  kind: Pod\n  metadata: {}';
  await expect(readManifests(file(list))).rejects.toThrow(':5:3: metadata: it needs a name or a generateName');
});

describe('validation', () => {
  const schema = z.strictObject({
    parallel: z.number().default(4),
    waivers: z
      .array(z.strictObject({ check: z.string(), reason: z.string().transform((text) => text.trim()) }))
      .optional(),
  });

  test('a misspelt key gets its line and the nearest valid key', async () => {
    await expect(readValidated(file('waivers:\n  - check: a\n    raeson: b\n'), schema)).rejects.toThrow(
      'input.yaml:3:5: unknown key "raeson" in waivers[0]. Did you mean "reason"?',
    );
    expect(() => validated('config.ts', { colour: 1 }, schema)).toThrow(
      'config.ts: unknown key "colour". Valid keys: parallel, waivers.',
    );
  });

  test('a wrong value is quoted', async () => {
    await expect(readValidated(file('\nparallel: many'), schema)).rejects.toThrow(':2:1: parallel is "many": ');
  });

  test('an empty file gives the defaults, and a second document is refused', async () => {
    expect(await readValidated(file('# nothing yet\n'), schema)).toEqual({ parallel: 4 });
    await expect(readValidated(file('parallel: 1\n---\nparallel: 2'), schema)).rejects.toThrow(
      ':3:1: a second document',
    );
  });
});
