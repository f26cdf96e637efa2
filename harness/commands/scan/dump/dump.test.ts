import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { dump as yamlOf } from 'js-yaml';
import { expect, test } from 'vitest';
import { sampleBug } from '../../../results/testing/samples.ts';
import { relapse } from '../../testing/terminal.ts';
import {
  canary,
  dollarBug,
  dollarDeployment,
  failingPod,
  folderWith,
  named,
  node,
  object,
  scanned,
} from '../testing/scans.ts';

const yaml = (value) => yamlOf(JSON.parse(JSON.stringify(value)), { sortKeys: true, noArrayIndent: true });
const json = (value, indent = 4) => `${JSON.stringify(value, undefined, indent)}\n`;
const list = (...items) => ({ apiVersion: 'v1', items, kind: 'List' });
const typed = (kind: string, apiVersion: string, items) => ({ kind: `${kind}List`, apiVersion, items });
const bare = (...items) => items.map(({ kind: _kind, apiVersion: _version, ...rest }) => rest);

const pods = typed('Pod', 'v1', [failingPod('p-1')]);
const deployments = typed('Deployment', 'apps/v1', [dollarDeployment]);
const nodes = typed('Node', 'v1', [
  node('virtual', 'v1.19.10-vk-1'),
  node('cordoned', 'v1.30.1', { spec: { unschedulable: true } }),
  node('a', 'v1.34.3'),
]);
const served = [nodes, deployments, pods].map((one) => ({ ...one, items: bare(...one.items) }));
const logs =
  '==== START logs for container main of pod shop/p-1 ====\n{\n}\nitems:\n- no end==== END logs for container main of pod shop/p-1 ====\n';
const everything = list(...nodes.items, dollarDeployment, failingPod('p-1'));
const padding = Array.from({ length: 700 }, (_, index) =>
  object('v1', 'Service', `s-${index}`, { spec: { selector: { a: 'é'.repeat(4000) } } }),
);
const long = list(...padding, ...everything.items);
const clusterInfo = (suffix: string, write) => ({
  [`nodes.${suffix}`]: write(served[0]),
  [`shop/deployments.${suffix}`]: write(served[1]),
  [`shop/pods.${suffix}`]: write(served[2]),
  [`shop/replication-controllers.${suffix}`]: write(typed('ReplicationController', 'v1', null)),
  'shop/p-1/logs.txt': logs,
});
const bundle = {
  'b/version.yaml': 'kind: SupportBundle',
  'b/cluster-info/cluster_version.json': { info: { gitVersion: 'v1.34.3' } },
  'b/cluster-resources/pods/shop.json': pods,
  'b/cluster-resources/deployments/shop.json': deployments,
  'b/cluster-resources/configmaps/shop.json': '{ never opened',
  'b/host-collectors/system/cpu.json': '{ never opened',
};

test.each(
  Object.entries({
    'cluster-info dump': clusterInfo('json', json),
    'cluster-info dump in YAML': clusterInfo('yaml', yaml),
    'cluster-info dump on standard output': { out: served.map((one) => json(one) + logs).join('') },
    'the same in YAML': { out: served.map((one) => yaml(one) + logs).join('---\n') },
    'must-gather': {
      'image/cluster-scoped-resources/core/nodes.yaml': yaml(nodes),
      'image/namespaces/shop/apps/deployments.yaml': yaml(deployments),
      'image/namespaces/shop/core/pods.yaml': yaml(pods),
      'image/namespaces/shop/core/secrets.yaml': '{ never opened',
      'image/namespaces/shop/pods/p-1/p-1.yaml': yaml(pods.items[0]),
      'other-image/namespaces/shop/core/pods.yaml': yaml(pods),
    },
    'must-gather with an empty list of pods': {
      'cluster-scoped-resources/config.openshift.io/clusteroperators/kube-apiserver.yaml': yaml(
        object('config.openshift.io/v1', 'ClusterOperator', 'kube-apiserver', {
          status: {
            versions: [
              { name: 'operator', version: '4.21.0' },
              { name: 'kube-apiserver', version: 'v1.34.3' },
            ],
          },
        }),
      ),
      'namespaces/shop/core/pods.yaml': yaml({ ...pods, items: [] }),
      'namespaces/shop/pods/p-1/p-1.yaml': yaml(pods.items[0]),
    },
    Troubleshoot: bundle,
    Sonobuoy: { 'serverversion.json': { gitVersion: 'v1.34.3' }, 'resources/ns/shop/core_v1_pods.json': served[2] },
    'get -o yaml': { out: yaml(everything) },
    'get -o json from PowerShell': {
      out: Buffer.from(`\uFEFF${json(everything).replaceAll('\n', '\r\n')}`, 'utf16le'),
    },
    'objects in a row from jq': { out: everything.items.map((one) => json(one, 2)).join('') },
    'long YAML': { out: yaml(long) },
    'long JSON': { out: json(long) },
    'long JSON from PowerShell': { out: Buffer.from(`\uFEFF${json(long).replaceAll('\n', '\r\n')}`, 'utf16le') },
    'long typed lists': { out: [typed('Service', 'v1', bare(...padding)), ...served].map((one) => json(one)).join('') },
    'long typed lists in YAML': { out: [typed('Service', 'v1', bare(...padding)), ...served].map(yaml).join('---\n') },
    'long JSON on one line': { out: JSON.stringify(long) },
  }),
)('%s gives the same answer, and says what it lacks', async (name, files) => {
  const found = await scanned('--from', join(folderWith(files), 'out' in files ? 'out' : ''));
  expect(found).toMatchObject({ code: 1, source: 'dump', version: 'v1.34.3', read: { Pod: 1 } });
  expect(found.read.Service).toBe(name.startsWith('long') ? padding.length : undefined);
  expect(named(found.findings, dollarBug)).toEqual(['Pod p-1']);
  expect(named(found.exposed, dollarBug)).toEqual(['Deployment prices']);
  expect(found.unseen.filter(({ cause }) => cause !== 'absent')).toEqual([]);
  expect(found.unseen).toContainEqual({
    cause: 'absent',
    reason: 'The files have no Jobs.',
    bugs: expect.arrayContaining(['kubernetes#132144']),
  });
});

test('a packed bundle is read, with what its collector could not read or hid', async () => {
  const folder = folderWith({
    ...bundle,
    'b/cluster-resources/pods-errors.json': { bank: 'forbidden' },
    'b/cluster-resources/services/bank.json': typed('Service', 'v1', [
      object('v1', 'Service', '***HIDDEN***', { spec: {} }),
    ]),
  });
  execaSync('tar', ['-czf', 'b.tar.gz', 'b'], { cwd: folder });
  const { findings, unseen, notes } = await scanned('--from', join(folder, 'b.tar.gz'));
  expect(named(findings, dollarBug)).toEqual(['Pod p-1']);
  expect(unseen.map(({ reason }) => reason)).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/all Pods: see .*b\.tar\.gz.*pods-errors/),
      'The files have no Deployments of bank.',
    ]),
  );
  expect(notes.join()).toContain('hid some values');
});

test.each([
  ['JSON', json(everything).slice(0, -400)],
  ['YAML', yaml(everything).replace(/kind: List\n$/, '')],
  ['long JSON', json(long).slice(0, -400)],
  ['long typed JSON', json(typed('Service', 'v1', bare(...padding))).replace(/\s+\]\n\}\n$/, ',\n')],
  ['long YAML', yaml(long).replace(/kind: List\n$/, '')],
])('%s that was cut short is refused, or in a folder not seen, and no value is quoted', async (_name, text) => {
  const folder = folderWith({ 'cut.yaml': text, 'nodes.json': nodes });
  const { code, output } = await relapse('scan', '--from', join(folder, 'cut.yaml'));
  expect([code, output]).toEqual([2, expect.stringContaining('cut.yaml')]);
  expect(output).not.toContain(canary.slice(4));
  expect((await scanned('--from', folder)).unseen).toContainEqual(
    expect.objectContaining({ cause: 'failed', reason: expect.stringContaining('cut.yaml') }),
  );
});

const held = typed('Pod', 'v1', [
  object('v1', 'Pod', 'held', {
    metadata: { deletionTimestamp: '2026-01-02T15:00:00Z', finalizers: ['batch.kubernetes.io/job-tracking'] },
    status: { phase: 'Failed' },
  }),
]);
const beating = (lastHeartbeatTime: string) =>
  list(node('a', 'v1.34.3', { conditions: [{ lastHeartbeatTime }] }), ...held.items);

test.each([
  [
    { timestamp: '2026-01-02 16:00:05.5 +0100 CET m=+0.1\n', 'namespaces/shop/core/pods.yaml': yaml(held) },
    undefined,
    '15:00:05',
    0,
  ],
  [
    { timestamp: '2026-01-02 15:01:00.5 +0000 UTC m=+0.1\n', 'namespaces/shop/core/pods.yaml': yaml(held) },
    undefined,
    '15:01:00',
    1,
  ],
  [{ 'all.json': beating('2026-01-02T15:00:05Z') }, undefined, '15:00:05', 0],
  [{ 'all.json': beating('2026-01-02T15:00:05Z') }, '2026-01-02T15:03:00Z', '15:03:00', 1],
  [{ 'all.json': held }, '2026-01-02T15:00:10Z', '15:00:10', 0],
  [{ 'support-bundle-2026-01-02T15_00_09/cluster-resources/pods/shop.json': held }, undefined, '15:00:09', 0],
])('ages count from the capture (%#)', async (files, written, time, count) => {
  const folder = folderWith(files);
  if (written) utimesSync(join(folder, 'all.json'), new Date(written), new Date(written));
  const { capturedAt, findings } = await scanned('--from', folder);
  expect([capturedAt, named(findings, 'kubernetes#139428').length]).toEqual([`2026-01-02T${time}Z`, count]);
});

const chart = {
  'Chart.yaml': 'apiVersion: v2\nname: shop\n',
  'templates/prices.yaml': `# Source: prices\n---\n${yaml({ ...dollarDeployment, metadata: { name: 'prices' } })}---\n`,
  'templates/plain.yaml':
    'apiVersion: v1\nkind: Pod\nmetadata: { name: plain }\nspec:\n  volumes:\n  containers:\n    - name: a\n      env:\n',
};

test('manifests are all that there is, and need a release to be judged for', async () => {
  const folder = folderWith(chart);
  for (const flag of ['--kubernetes', '--to']) {
    const found = await scanned('--from', folder, flag, '1.34.3');
    expect(found).toMatchObject({ code: 0, source: 'manifests', unseen: [] });
    expect(found.exposed).toMatchObject([
      { bug: dollarBug, object: { name: 'prices' }, file: join(folder, 'templates/prices.yaml') },
    ]);
  }
  expect(await scanned('--from', folder)).toMatchObject({
    code: 3,
    exposed: [],
    unseen: [{ reason: expect.stringContaining('--kubernetes') }],
  });
  await expect(scanned('--from', folder, '--kubernetes', '1.34')).rejects.toThrow('names no patch');
});

test('no manifest is passed over for its folder, its wrapping or its kind', async () => {
  const { spec } = dollarDeployment;
  const manifest = (apiVersion: string, kind: string) => ({ apiVersion, kind, metadata: { name: 'prices' }, spec });
  const folder = folderWith({
    timestamp: '',
    'cluster-resources/in-cluster.json': { name: 'in-cluster' },
    'apps/nameless.yaml': yaml({ ...manifest('apps/v1', 'DaemonSet'), metadata: { name: null } }),
    'apps/versionless.yaml': yaml(manifest(undefined, 'Job')),
    'apps/rollout.yaml': yaml(manifest('argoproj.io/v1alpha1', 'Rollout')),
    'secrets/template.yaml': yaml({
      ...manifest('template.openshift.io/v1', 'Template'),
      spec: undefined,
      objects: [manifest('apps/v1', 'Deployment')],
    }),
  });
  const { exposed, unseen } = await scanned('--from', folder, '--kubernetes', '1.34.3');
  expect(unseen).toMatchObject([{ reason: expect.stringMatching(/versionless.yaml: "prices" has no apiVersion/) }]);
  expect(named(exposed, dollarBug)).toEqual(['DaemonSet (no name)', 'Deployment prices', 'Rollout prices']);
});

test('what holds no object, or not the namespace, is refused', async () => {
  await expect(scanned('--from', folderWith({ 'values.yaml': 'a: 1' }))).rejects.toThrow('holds no object');
  await expect(scanned('--from', 'no-such-dump')).rejects.toThrow('Could not read no-such-dump');
  await expect(scanned('--from', folderWith(bundle), '-n', 'bank')).rejects.toThrow('nothing of a namespace "bank"');
  expect((await scanned('--from', folderWith(bundle), '-n', 'shop')).findings).toHaveLength(1);
});

test("a user's symptom reads a dump as it would a cluster, and what only a server knows is not seen", async () => {
  const symptom = (bug: string, confirm: string) =>
    `{ bug: '${bug}', shows: 'it waits', kind: { apiVersion: 'v1', kind: 'Pod' }, fieldSelector: 'status.phase=Pending', suspect: () => true, confirm: ${confirm} }`;
  const folder = folderWith({
    'config.yaml': 'builtInChecks: false\nfolders: [{ suites: own, fixtures: own }]',
    'own/bugs.yaml': { bugs: ['a#1', 'a#2'].map((id) => ({ ...sampleBug(), id })) },
    'own/symptoms.ts': `export default [
      ${symptom('a#1', "async (pods, reader) => (await reader.list({ kind: { apiVersion: 'v1', kind: 'Pod' }, labelSelector: 'pod-template-hash in (5d4f),!other' })).length === 1 ? pods : []")},
      ${symptom('a#2', "(_pods, reader) => reader.logs('shop', 'p-1')")}];`,
    'dump.json': list(...everything.items, ...held.items),
  });
  expect(await scanned('--from', join(folder, 'dump.json'), '--config', join(folder, 'config.yaml'))).toMatchObject({
    findings: [{ bug: 'a#1', object: { name: 'p-1' } }],
    unseen: [{ bugs: ['a#2'], reason: expect.stringContaining('Only a live cluster') }],
  });
});
