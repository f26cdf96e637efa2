// Files with what kubectl makes of them. tests/nightly/manifests.test.ts holds a real kubectl to these values.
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

const HEAD = 'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: a }\n';
export const bare = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } };
const specs: [string, string, unknown][] = [
  ['a list level with its key', '\n  verbs: [\n  "get",\n  list\n  ]\n  n1: 1', { verbs: ['get', 'list'], n1: 1 }],
  ['JSON indented with tabs', '{\n\t"a": [\n\t\t"b"\n\t]\n}', { a: ['b'] }],
  ['quotes at the margin', `\n  a: "b\nc"\n  d: 'e\n\nf'\n  g: |\n    h`, { a: 'b c', d: 'e\nf', g: 'h\n' }],
  ['comments with no space', '\n  a: "b"#c\n  d: [1,#c\n    2]#c\n  e: f#g', { a: 'b', d: [1, 2], e: 'f#g' }],
  [
    'keys with no value',
    '\n  a:\n  ? b\n  ? c # d\n  : e\n  f: { g, h: , i: j }',
    { a: null, b: null, c: 'e', f: { g: null, h: null, i: 'j' } },
  ],
  ['aliases as keys and items', '\n- &a k\n- *a : 1\n-\n- *a\n- [l: *a]', ['k', { k: 1 }, null, 'k', [{ l: 'k' }]]],
  ['an operator in an enum', '\n- =\n- =~', ['=', '=~']],
  ['a label twice', '\n  app: shop\n  tier: web\n  app: "shop"', { app: 'shop', tier: 'web' }],
  ['a block twice', '\n  a: &a { b: 1, c: [2] }\n  a: { c: [2], b: 1 }\n  a: *a', { a: { b: 1, c: [2] } }],
  ['scalars of YAML 1.1', scalars.map(([source]) => `\n- ${source}`).join(''), scalars.map(([, value]) => value)],
  ['keys that are not text', '{ y: 1, 010: 2 }', { true: 1, 8: 2 }],
  [
    'a key below a merge',
    '[&a { p: 1, q: 2 }, { <<: *a, p: 9 }]',
    [
      { p: 1, q: 2 },
      { p: 9, q: 2 },
    ],
  ],
  ['a key above a merge', '[&a { p: 1 }, { p: 9, <<: *a }]', [{ p: 1 }, { p: 1 }]],
  ['a merge of several', '[&a { p: 1 }, { <<: [*a, { p: 7, r: 3 }] }]', [{ p: 1 }, { p: 1, r: 3 }]],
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
export const shapes: [string, string, unknown[]][] = [
  ...specs.map(([name, text, spec]): [string, string, unknown[]] => [
    name,
    `${HEAD}spec: ${text}\n`,
    [{ ...bare, spec }],
  ]),
  ['files joined into one', `${HEAD}---#next\n${HEAD}---\n\uFEFF${HEAD}`, [bare, bare, bare]],
  ['a typed list', `apiVersion: v1\nkind: ConfigMapList\nitems:\n- metadata: { name: a }\n- ${json}`, [bare, bare]],
];
