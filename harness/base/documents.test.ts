import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { readLocated, readValidated, validated } from './documents.ts';
import { InputError } from './errors.ts';
import { toYaml } from './kubectl-yaml.ts';

const directory = mkdtempSync(path.join(tmpdir(), 'documents-'));
afterAll(() => rmSync(directory, { recursive: true }));

function file(content: string | Buffer): string {
  writeFileSync(path.join(directory, 'input.yaml'), content);
  return path.join(directory, 'input.yaml');
}

/** Twenty levels, each of which uses the one before it nine times. */
function aliasBomb(seed: string): string {
  const levels = Array.from({ length: 20 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]`);
  return [`a0: &a0 ${seed}`, ...levels].join('\n');
}

test.each<[string, string | Buffer]>([
  ['input.yaml:3:3: duplicate key "b"', 'a:\n  b: 1\n  b: 2\n'],
  ['input.yaml:1:10: duplicate key "a"', '{"a": 1, "a": 2}'],
  ['input.yaml:2:1: tab characters must not be used', 'a:\n\tb: 1\n'],
  ['input.yaml:1:6: unidentified alias "b"', 'a: *b'],
  ['input.yaml:1:8: this alias is inside its own anchor', 'a: &a [*a]'],
  ['this alias is inside its own anchor', 'a: &a [&b [*a], *b]'],
  ['input.yaml:8:10: aliases expand', aliasBomb('x')],
  ['input.yaml:1:4: put this value in quotes', 'a: !!str\n  1'],
  ['aliases expand to more than the limit of 3 MiB', aliasBomb('[]')],
  ['aliases expand to more than the limit of 3 MiB', `a: &a ${'x'.repeat(10_000)}\nb: [${'*a, '.repeat(500)}]`],
  ['input.yaml:1:4: JSON has no number .inf', 'a: .inf'],
  ['input.yaml:1:5: a key must be plain text', 'a: {{ template }}'],
  ['larger than the limit of 32 MiB', '#'.repeat(32 * 2 ** 20 + 1)],
  ['input.yaml:3:1: duplicate key "a" with a different value', 'a: { b: [1] }\nc: 1\na: { b: ["1"] }'],
  ['input.yaml:2:1: duplicate key "k"', '&x k: 2\n*x : 1\n'],
  ['input.yaml:1:4: the integer 9007199254740993 would be rounded to 9007199254740992', 'a: 9007199254740993'],
  ['input.yaml:1:7: the integer -9223372036854775808 would be rounded', '{"a": -9223372036854775808}'],
  ['input.yaml:1:10: the integer 4611686018427387904 would be rounded', 'maximum: 0x4000000000000000'],
  ['input.yaml:1:1: a key is missing or null', '~: a'],
  ['input.yaml:2:1: unexpected end of the stream within a double quoted scalar', 'a: "b\n'],
  ['input.yaml:1:4: in these quotes an empty line follows', 'a: "b\\\n\n  c"'],
  ['input.yaml:1:8: unknown escape sequence; in double quotes', String.raw`a: "it\'s"`],
  ['input.yaml:1:10: missed comma between flow collection entries; inside brackets', 'a: [cat, -]'],
  ['input.yaml:5:1: missed comma', 'a:\n  b:\n  - {c:\n[d\ne]\n}'],
  ['input.yaml:2:1: end of the stream or a document separator is expected; look for a stray', '{"a": 1}\n{"a": 2}'],
  ['unknown tag; put text that begins with ! in quotes', 'password: !canary x'],
  ['input.yaml:1:5: the integer 9007199254740993', 'a: [9007199254740993]'],
  ['input.yaml:1:4: this text is not valid UTF-8', Buffer.from('a: é', 'latin1')],
])('refuses with: %s', async (message, content) => {
  const error = await readLocated(file(content)).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

test.each([
  ['one anchor 1000 times', `a: &a { k: v }\nb: [${'*a, '.repeat(1000)}]`, 1000],
  ['one anchor in 1000 merges', `a: &a { k: v }\nb: [${'{ <<: *a }, '.repeat(1000)}]`, 1000],
  ['an anchor inside another', `v: &v v\nc: [${'*v, '.repeat(500)}]\na: &a { k: *v }\nb: [${'*a, '.repeat(150)}]`, 150],
])('a file may use %s, and each use is a copy', async (_form, content, uses) => {
  const [document] = await readLocated(file(content));
  const { b } = z.object({ b: z.array(z.unknown()) }).parse(document?.value);
  expect(b).toEqual(Array(uses).fill({ k: 'v' }));
  expect(new Set(b).size).toBe(uses);
});

test('a file may be larger than one request, as the bundles of operators are', async () => {
  const text = 'x'.repeat(2 * 2 ** 20);
  const [document] = await readLocated(file(`items: [${text}, ${text}]`));
  expect(document?.value).toEqual({ items: [text, text] });
});

test('what is written reads back the same', async () => {
  const value = { y: ['no', '0644', '0X1F', '1_000', '1e3', '.inf', '<<', '~', '', 'a\n\nb\n', 420, 0.5, true, null] };
  expect(await readLocated(file(toYaml({ ...value, unset: undefined })))).toMatchObject([{ value }]);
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

  test('a long list of wrong items gets a short refusal, and a longer one is not parsed', async () => {
    const list = (items: number) => readValidated(file(`waivers: [${'1,'.repeat(items)}]`), schema);
    await expect(list(5000)).rejects.toThrow(/^(.*waivers\[\d+\] is 1.*\n){20}and 4980 more problems$/);
    await expect(list(4e6)).rejects.toThrow('larger than the limit of 1 MiB');
  });

  test('an empty file gives the defaults, and a second document is refused', async () => {
    expect(await readValidated(file('# nothing yet\n'), schema)).toEqual({ parallel: 4 });
    await expect(readValidated(file('parallel: 1\n---\nparallel: 2'), schema)).rejects.toThrow(
      ':3:1: a second document',
    );
  });
});
