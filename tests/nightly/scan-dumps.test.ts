import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { canary, dollarBug, failingPod } from '../../harness/commands/scan/testing/scans.ts';
import { condaPrefix } from '../../harness/provision/conda.ts';
import { keptCluster, type KeptCluster } from './testing/kept-cluster.ts';
import { invocation, relapse, scratchFolder } from './testing/relapse.ts';

const namespace = 'dumped';
const labels = { app: 'prices' };
// No pod is scheduled, so nothing changes between one reading and the next.
const spec = { ...failingPod('').spec, schedulerName: 'none' };
const template = { metadata: { labels }, spec };
const selector = { matchLabels: labels };
const jobTemplate = { spec: { template: { spec: { ...spec, restartPolicy: 'Never' } } } };
const ports = ['TCP', 'UDP'].map((protocol) => ({ name: protocol.toLowerCase(), port: 53, protocol }));
const planted = [
  ['apps/v1', 'Deployment', 'prices', { replicas: 2, selector, template }],
  ['apps/v1', 'StatefulSet', 'db', { replicas: 0, serviceName: 'db', selector, template }],
  ['batch/v1', 'CronJob', 'yearly', { schedule: '@yearly', suspend: true, jobTemplate }],
  ['v1', 'Service', 'dns', { selector: labels, ports }],
].map(([apiVersion, kind, name, own]) => ({ apiVersion, kind, metadata: { name, namespace }, spec: own }));

let cluster: KeptCluster;
let programs: Record<string, string>;
let live;

async function scan(...args: string[]) {
  // The objects are the same whichever release the cluster has.
  const { stdout, all, exitCode } = await relapse(['scan', '--json', '--kubernetes', '1.34.3', ...args]);
  expect(exitCode, all).not.toBe(2);
  expect(all).not.toContain(canary.slice(4));
  return JSON.parse(stdout);
}

const linesOf = (entries) =>
  entries
    .filter(({ object }) => object.namespace === namespace)
    .map(({ bug, object }) => `${bug} ${object.kind} ${object.name}`)
    .toSorted();

beforeAll(async () => {
  const prefixOf = async (name: string) => join(await condaPrefix(invocation, [name]), 'bin');
  programs = {
    kubectl: join(await prefixOf('kubernetes-client=1.34.3'), 'kubectl'),
    oc: join(await prefixOf('openshift-cli=4.20.2'), 'oc'),
  };
  cluster = await keptCluster();
  const { kubectl, target } = cluster;
  const healthy = await relapse(['scan', '--json', '--kubeconfig', target.access.kubeconfig]);
  expect(JSON.parse(healthy.stdout)).toMatchObject({ findings: [], unseen: [] });

  await kubectl(['create', 'namespace', namespace]);
  await kubectl(['create', '--filename', '-'], JSON.stringify({ apiVersion: 'v1', kind: 'List', items: planted }));
  const pods = async () => (await kubectl(['get', 'pods', '--namespace', namespace, '--output=name'])).split('\n');
  while ((await pods()).length < 2) await new Promise((resolve) => setTimeout(resolve, 1000));
  const { containerStatuses } = failingPod('').status;
  const status = {
    containerStatuses: [{ ...containerStatuses[0], image: 'web', imageID: '', ready: false, restartCount: 0 }],
  };
  await kubectl([
    'patch',
    (await pods())[0],
    '--namespace',
    namespace,
    '--subresource=status',
    '--type=merge',
    '--patch',
    JSON.stringify({ status }),
  ]);
  live = await scan('--kubeconfig', target.access.kubeconfig);
});

afterAll(() => cluster?.kubectl(['delete', 'namespace', namespace, '--ignore-not-found']));

test('the live scan names the pod that fails, and each workload once', () => {
  expect(linesOf(live.findings)).toEqual([expect.stringContaining(`${dollarBug} Pod prices-`)]);
  expect(linesOf(live.exposed)).toEqual(
    expect.arrayContaining([
      'kubernetes#105610 Service dns',
      ...['CronJob yearly', 'Deployment prices', 'StatefulSet db'].map((name) => `${dollarBug} ${name}`),
    ]),
  );
  expect(linesOf(live.exposed).join()).not.toMatch(/ (Pod|ReplicaSet) /);
});

const clusterInfo = 'kubectl cluster-info dump --all-namespaces';

test.each([
  [`${clusterInfo} --output-directory OUT`, ['StatefulSet', 'CronJob']],
  [`${clusterInfo} --output-directory OUT --output yaml`, ['StatefulSet', 'CronJob']],
  [clusterInfo, ['StatefulSet', 'CronJob']],
  [`${clusterInfo} --output yaml`, ['StatefulSet', 'CronJob']],
  ['kubectl get all,nodes --all-namespaces --output yaml', []],
  ['kubectl get all,nodes --all-namespaces --output json --show-managed-fields', []],
  [`oc adm inspect namespace/${namespace} --dest-dir OUT`, []],
])('%s gives what the live scan does, but for %j', async (command, lacking) => {
  const out = join(scratchFolder(), 'dump');
  const [program, ...args] = command.split(' ').map((word) => (word === 'OUT' ? out : word));
  const { stderr } = await execa(programs[program], [...args, '--kubeconfig', cluster.target.access.kubeconfig], {
    stdout: args.includes(out) ? 'ignore' : { file: out },
    // oc also asks for OpenShift's own kinds, and fails over those once it has written the rest.
    reject: program !== 'oc',
  });

  const found = await scan('--from', out);

  expect(linesOf(found.findings), stderr).toEqual(linesOf(live.findings));
  expect(linesOf(found.exposed)).toEqual(linesOf(live.exposed.filter(({ object }) => !lacking.includes(object.kind))));
  expect(found.unseen.map(({ reason }) => reason)).toEqual(
    expect.arrayContaining([...lacking, 'PersistentVolume'].map((kind) => `The files have no ${kind}s.`)),
  );
  expect(found.unseen.filter(({ cause }) => cause !== 'absent')).toEqual([]);
  expect(Math.abs(Date.now() - Date.parse(found.capturedAt))).toBeLessThan(120_000);
});
