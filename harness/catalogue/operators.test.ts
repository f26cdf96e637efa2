import { expect, test, vi } from 'vitest';
import { checksOf } from '../operators/checks.ts';
import { readConfig } from './config.ts';
import { inProject, manifests, sample } from './testing/widget-files.ts';

vi.mock(import('../operators/checks.ts'), { spy: true });

const usual = { name: 'widgets', install: '[operator.yaml]', deployment: 'acme/widget-operator', sample: 'one.yaml' };
const entry = (keys: object = {}) =>
  Object.entries({ ...usual, ...keys })
    .map(([key, value], index) => `  ${index === 0 ? '-' : ' '} ${key}: ${value}\n`)
    .join('');

function read(keys: object, files: Record<string, string> = {}, rest = '') {
  inProject({
    'c.yaml': `operators:\n${entry(keys)}${rest}`,
    'operator.yaml': manifests,
    'one.yaml': sample,
    ...files,
  });
  return readConfig('c.yaml');
}

test.each([
  [
    { install: '[operator.yaml, rbac.yaml]' },
    /^c.yaml:3:\d+: operators\[0].install\[1] is "rbac.yaml", and there is no /,
  ],
  [{ install: '[.]' }, /^c.yaml:3:.* which is a folder/],
  [{ install: 'operator.yaml' }, /^c.yaml:3:.* expected a list of files/],
  [{ sample: 'two.yaml' }, /^c.yaml:5:\d+: operators\[0].sample is "two.yaml", and there is no /],
  [{ deployment: 'acme/widgets' }, /^c.yaml:4:.* no such Deployment. They have: acme\/widget-operator.$/],
  [{ name: 'jobs' }, /^c.yaml:2:.* is "jobs", which is the area of other checks/],
  [{ name: 'helper' }, /^c.yaml:2:.* the name of another image/],
  [{ changes: '[{}]' }, /^c.yaml:6:.*changes\[0] changes nothing/],
  [{ changes: '[{ spec: {} }]' }, /changes\[0] changes nothing/],
  [{ changes: '[{ status: { phase: Ready } }]' }, /changes\[0].status is the operator's to write/],
  [{ changes: '[{ metadata: { name: two } }]' }, /changes\[0].metadata.name cannot be changed/],
  [{ changes: '[{ spec: { color: blue } }]' }, /^c.yaml:6:.*spec.color is no field of Widget .* mean "colour"\?$/],
  [{ changes: '[{ spec: { ports: [{ nam: a }] } }]' }, /spec.ports\[0].nam is no field/],
  [{ changes: '[{ colour: blue }]' }, /changes\[0].colour is no field .* Begin at "spec"/],
  [{ keeps: '[PersistentVolumeClaims]' }, /^c.yaml:6:.*keeps\[0] .* Write "PersistentVolumeClaim".$/],
  [{ keeps: '[widgets.example.com]' }, /Write "Widget".$/],
  [{ keeps: '[pvc]' }, /is "pvc", which is no kind/],
  [{ faults: '{ comes-to-rests: [] }' }, /^c.yaml:6:.* is no check. Did you mean "comes-to-rest"\?$/],
  [{ faults: '{ comes-to-rest: [slow] }' }, /^c.yaml:6:.* expected what fault\(\) returns/],
  [{ ready: '{}' }, /^c.yaml:6:.*ready is empty/],
  [{ ready: '{ status: { phase: null } }' }, /ready is empty/],
  [{ ready: '{ status: { conditions: [] } }' }, /ready is empty/],
  [{ ready: '{ status: { phaze: Ready } }' }, /ready.status.phaze is no field/],
])('%j is refused, with its place', async (keys, message) => {
  await expect(read(keys)).rejects.toThrow(message);
});

test.each([
  [
    `${sample}---\n${sample.replace('one', 'two')}`,
    /one.yaml:5:1: a sample is one object.* Widget "one", Widget "two"/,
  ],
  [sample.replace('v1', 'v0'), /one.yaml:1:\d+: apiVersion is "example.com\/v0".* only as example.com\/v1.$/],
  [sample.replace('.com', '.org'), /one.yaml:1:\d+: apiVersion is "example.org\/v1"/],
  [sample.replace('Widget', 'Gadget'), /one.yaml:2:\d+: kind is "Gadget".* serve only Widget.$/],
])('the sample %j is refused', async (text, message) => {
  await expect(read({}, { 'one.yaml': text })).rejects.toThrow(message);
});

test.each([
  [entry(), /^c.yaml:6:\d+: operators\[1].name is "widgets", which is the name of an earlier operator/],
  ['images: { widgets: example.com/other:1 }', /the name of another image/],
  ['folders: [{ suites: suites, fixtures: suites }]', /the area of other checks/],
])('a name is refused beside %j', async (rest, message) => {
  await expect(read({}, { 'suites/widgets/own.check.ts': '' }, rest)).rejects.toThrow(message);
});

test.each([
  [
    { changes: '[{ spec: { size: null, labels: { a: b }, extra: { x: { z: 1 } } }, metadata: { labels: { a: b } } }]' },
    '',
  ],
  [{ keeps: '[Prometheus, Endpoints, Secret]', ready: '{ status: { phase: Ready } }' }, ''],
  [{ install: '[]', changes: '[{ spec: { anything: 1 } }]' }, ''],
  [{ name: 'jobs' }, 'builtInChecks: false'],
  [{}, 'images: { widgets: example.com/widgets:1 }'],
])('%j is taken beside %j', async (keys, rest) => {
  expect((await read(keys, {}, rest)).operatorChecks).toHaveLength(10);
});

test('manifests get a namespace and an order that work on an empty cluster, and lose the sample', async () => {
  await read({}, { 'operator.yaml': `${manifests}---\n${sample}` });
  const { install = [] } = vi.mocked(checksOf).mock.lastCall?.[0] ?? {};
  expect(install.map(({ kind, metadata }) => [kind, metadata.namespace, metadata.name])).toEqual([
    ['Namespace', undefined, 'acme'],
    ['CustomResourceDefinition', undefined, 'widgets.example.com'],
    ['Deployment', 'acme', 'widget-operator'],
    ['ValidatingWebhookConfiguration', undefined, 'widgets'],
  ]);
});

test("the operator's own image gets its name, and no image takes another operator's", async () => {
  const second = entry({ name: 'widgets-2', install: '[second.yaml]' });
  const { images } = await read({}, { 'second.yaml': manifests.replace('widgets:1', 'widgets:2') }, second);
  expect(images).toEqual({
    widgets: 'example.com/widgets:1',
    'widgets-3': 'example.com/proxy:1',
    'widgets-2': 'example.com/widgets:2',
  });
});
