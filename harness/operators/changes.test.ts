import { expect, test } from 'vitest';
import { changesFrom, describeChange, edited, editsIn, type Schema } from './changes.ts';

const tried = (properties: Record<string, Schema>, spec: object) =>
  changesFrom({ properties }, spec).map(describeChange);

test('a merge patch is one edit to a leaf, where null removes and a list or an empty mapping is a value', () => {
  expect(editsIn({ spec: { tls: { old: null, modern: {} }, zones: ['a'], size: 0, on: false } })).toEqual([
    { path: ['spec', 'tls', 'old'], value: undefined },
    { path: ['spec', 'tls', 'modern'], value: {} },
    { path: ['spec', 'zones'], value: ['a'] },
    { path: ['spec', 'size'], value: 0 },
    { path: ['spec', 'on'], value: false },
  ]);
});

test('edits are made on a copy, with the parents that they need', () => {
  const sample = { spec: { size: 1, colour: 'red' } };
  const change = editsIn({ spec: { colour: null, tls: { type: 'Modern' } } });
  expect(edited(sample, change)).toStrictEqual({ spec: { size: 1, tls: { type: 'Modern' } } });
  expect(sample).toEqual({ spec: { size: 1, colour: 'red' } });
  expect(describeChange(change)).toBe('spec.colour removed, spec.tls.type = "Modern"');
});

test.each<[string, Schema, unknown, string[]]>([
  ['colour', { type: 'string', enum: ['red', 'green', 'blue'] }, 'red', ['= "green"', '= "blue"', 'removed']],
  ['paused', { type: 'boolean' }, undefined, ['= true', '= false']],
  ['paused', { type: 'boolean' }, true, ['= false', 'removed']],
  ['note', { type: 'string' }, 'hello', ['= ""', 'removed']],
  ['note', { type: 'string' }, undefined, []],
  ['port', { type: 'integer', minimum: 1, maximum: 65_535 }, 80, ['= 1', '= 81', '= 65535', 'removed']],
  ['replicas', { type: 'integer', maximum: 1000 }, 1, ['= 0', '= 2', 'removed']],
  ['replicas', { type: 'integer', maximum: 2 }, 1, ['= 0', '= 2', 'removed']],
  ['replicas', { type: 'integer', maximum: 2 }, 2, ['= 0', 'removed']],
  ['modes', { type: 'array', items: { enum: ['a', 'b'] } }, ['a'], ['= []', '= ["b"]', 'removed']],
])('%s, of %j and now %j, is tried as %j', (name, field, now, expected) => {
  expect(tried({ [name]: field }, { [name]: now })).toEqual(expected.map((end) => `spec.${name} ${end}`));
});

test("the sample's choices come first, then its other fields, then what it lacks, outermost first", () => {
  const properties = {
    tls: { type: 'object', properties: { type: { enum: ['Modern'] } } },
    paused: { enum: [true] },
    note: { type: 'string' },
    colour: { enum: ['red', 'blue'] },
  };
  const order = tried(properties, { note: 'hello', colour: 'red' });
  expect(order.filter((one) => !one.endsWith('removed'))).toEqual([
    'spec.colour = "blue"',
    'spec.note = ""',
    'spec.paused = true',
    'spec.tls = {}',
    'spec.tls.type = "Modern"',
  ]);
});
