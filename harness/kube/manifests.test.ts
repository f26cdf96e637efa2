import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readManifests } from './manifests.ts';
import { bare, shapes } from './testing/manifest-shapes.ts';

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

test.each(shapes)('a file with %s reads as in kubectl', async (_name, content, expected) => {
  expect(await readManifests(file(content))).toEqual(expected);
});

test('an object whose kind ends in List is not a list', async () => {
  const shopping = { ...bare, kind: 'ShoppingList', items: ['milk'] };
  expect(await readManifests(file(JSON.stringify(shopping)))).toEqual([shopping]);
});

test('a manifest must say what it is and have a name', async () => {
  await expect(readManifests(file('# nothing\n---\n'))).rejects.toThrow('there is no manifest');
  await expect(readManifests(file(`${YAML}---\nkind: Pod\nmetadata: { name: a }`))).rejects.toThrow(
    ':10:1: apiVersion is missing',
  );
  const list = 'kind: List\nitems:\n- apiVersion: v1\n  kind: Pod\n  metadata: {}';
  await expect(readManifests(file(list))).rejects.toThrow(':5:3: metadata: it needs a name or a generateName');
});
