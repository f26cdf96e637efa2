import { expect, test } from 'vitest';
import { describeDifferences, differences, snapshotOf, unmasked } from './snapshots.ts';

const object = (kind: string, name: string, rest: object = {}, metadata: object = {}) => ({
  apiVersion: 'v1',
  kind,
  metadata: { name, namespace: 'acme', ...metadata },
  ...rest,
});
type Objects = ReturnType<typeof object>[];
const between = (before: Objects, after: Objects) =>
  differences(snapshotOf(before, 'uid-1'), snapshotOf(after, 'uid-2'));
const settings = (data: object) => object('ConfigMap', 'settings', { data });
const ownedBy = (uid: string) =>
  object('Service', 'one', {}, { ownerReferences: [{ kind: 'Widget', name: 'w', uid }] });

test('a changed, added or removed field or object is named', () => {
  const found = between(
    [settings({ colour: 'red', old: 'x' }), object('Service', 'gone')],
    [settings({ colour: 'blue' }), object('Service', 'new')],
  );
  expect(describeDifferences(found).split('; ')).toEqual([
    'ConfigMap acme/settings has another data.colour',
    'ConfigMap acme/settings lacks data.old',
    'Service acme/gone is missing',
    'Service acme/new is extra',
  ]);
});

test('status, what the server counts, and the order of a list with names are no difference', () => {
  const deployment = (count: number, ports: string[]) =>
    object(
      'Deployment',
      'one',
      { spec: { ports: ports.map((name) => ({ name })) }, status: { replicas: count } },
      { uid: `d${count}`, generation: count, annotations: { 'deployment.kubernetes.io/revision': `${count}` } },
    );
  expect(between([deployment(1, ['a', 'b'])], [deployment(2, ['b', 'a'])])).toEqual([]);
});

test('a number is shown, and an empty rule is not the same as none', () => {
  const policy = (port: number, ingress: object[]) => object('Policy', 'one', { port, ingress });
  expect(describeDifferences(between([policy(1, [])], [policy(2, [])]))).toBe('Policy acme/one has port: 2, not 1');
  expect(describeDifferences(between([policy(1, [])], [policy(1, [{}])]))).toContain('has an extra ingress[0]');
});

test('the order of arguments is a difference', () => {
  const pod = (args: string[]) => object('Pod', 'one', { args });
  expect(between([pod(['a', 'b'])], [pod(['b', 'a'])]).map(({ field }) => field)).toEqual(['args[0]', 'args[1]']);
});

test('a child may follow a new sample, and one that still names the old sample shows', () => {
  expect(between([ownedBy('uid-1')], [ownedBy('uid-2')])).toEqual([]);
  expect(between([ownedBy('uid-1')], [ownedBy('uid-1')])).toMatchObject([{ was: '"SAMPLE"', is: '"uid-1"' }]);
});

test('objects with generated names are matched by their prefix, and counted', () => {
  const job = (name: string) => object('Job', name, {}, { generateName: 'run-' });
  expect(between([job('run-a')], [job('run-b')])).toEqual([]);
  expect(describeDifferences(between([job('run-a')], [job('run-b'), job('run-c')]))).toBe('Job acme/run-* #2 is extra');
});

test('what differs between healthy runs is masked, and nothing beside it', () => {
  const noise = between([settings({ token: '1', colour: 'red' })], [settings({ token: '2', colour: 'red' })]);
  const found = between([settings({ token: '1', colour: 'red' })], [settings({ token: '3', colour: 'blue' })]);
  expect(unmasked(found, noise).map(({ field }) => field)).toEqual(['data.colour']);
});

test('of a kind whose names are new each time, only a change in number shows', () => {
  const secrets = (...names: string[]) => names.map((name) => object('Secret', name));
  const noise = between(secrets('a'), secrets('b'));
  expect(unmasked(between(secrets('a'), secrets('c')), noise)).toEqual([]);
  expect(unmasked(between(secrets('a'), secrets('c', 'd')), noise)).toHaveLength(3);
  expect(unmasked(between(secrets('a'), []), noise)).toMatchObject([{ object: 'Secret acme/a', was: 'there' }]);
});

test("a Secret's values are not shown, and a long list is cut", () => {
  const secret = (key: string) => object('Secret', 'tls', { data: { key } });
  expect(describeDifferences(between([secret('one')], [secret('two')]))).toBe('Secret acme/tls has another data.key');
  const many = ['a', 'b', 'c', 'd', 'e', 'f'].map((name) => object('Pod', name));
  expect(describeDifferences(between([], many))).toMatch(/Pod acme\/d is extra; and 2 more$/);
});
