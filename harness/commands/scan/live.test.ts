import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { relapse, terminal } from '../testing/terminal.ts';
import {
  canary,
  dollarBug,
  dollarDeployment,
  failingPod,
  named,
  node,
  object,
  ownedBy,
  scanned,
} from './testing/scans.ts';

async function clusterOf(gitVersion: string, ...objects) {
  const { server, out, write } = await terminal();
  server.intercept(({ path }) => (path === '/version' ? { body: { gitVersion } } : undefined));
  for (const one of objects) server.store.put(one);
  return { server, out, write, on: ['--kubeconfig', server.kubeconfig] };
}

test('it names the workload that is hit, prints no value, only gets, and lists each kind once', async () => {
  const { server, out, on } = await clusterOf(
    'v1.34.3',
    node('a', 'v1.34.3'),
    dollarDeployment,
    failingPod('p-1'),
    failingPod('p-2'),
  );
  const { code, output } = await relapse('scan', ...on, '--out', out);
  expect(code).toBe(1);
  expect(output).toMatch(/^1 object is hit now by 1 bug\./);
  expect(output).toContain('Deployment shop/prices (Pod p-1 and 1 more): ');
  expect(output).toContain('In 1.34.0 to 1.34.3. Fixed in: 1.34.4');
  expect(output.split('\n').length).toBeLessThan(25);
  const [json, page] = ['scan.json', 'scan.html'].map((name) => readFileSync(join(out, name), 'utf8'));
  expect(named(JSON.parse(json).findings, dollarBug)).toEqual(['Pod p-1', 'Pod p-2']);
  expect(named(JSON.parse(json).exposed, dollarBug)).toEqual(['Deployment prices']);
  expect(page).toContain('Deployment shop/prices');
  expect(output + json + page).not.toContain(canary.slice(4));
  const lists = server.requests.filter(({ query }) => query.has('limit')).map(({ path }) => path);
  expect(lists).toEqual([...new Set(lists)]);
  expect(lists.filter((path) => /secrets|configmaps/.test(path))).toEqual([]);
  expect(new Set(server.requests.map(({ method }) => method))).toEqual(new Set(['GET']));
});

test('--to names what an upgrade brings, and only --fail-on makes that a failure', async () => {
  const set = object('apps/v1', 'StatefulSet', 'db', { spec: { replicas: 3, template: { spec: { containers: [] } } } });
  const { on } = await clusterOf('v1.33.4', dollarDeployment, set);
  expect(named((await scanned(...on)).exposed, dollarBug)).toEqual([]);
  const { code, exposed } = await scanned(...on, '--to', '1.34.1');
  expect(exposed).toContainEqual(expect.objectContaining({ bug: dollarBug, now: 'no', afterUpgrade: 'yes' }));
  expect([code, named(exposed, 'kubernetes#134773')]).toEqual([0, ['StatefulSet db']]);
  expect((await scanned(...on, '--to', '1.34.1', '--fail-on', 'outage')).code).toBe(1);
  // It has 1.34.1's bugs already, so going to 1.34.2 brings none of them.
  expect((await scanned(...on, '--kubernetes', '1.34.1', '--to', '1.34.2', '--fail-on', 'outage')).code).toBe(0);
  expect((await scanned(...on, '--kubernetes', '1.34.1', '--fail-on', 'outage')).code).toBe(1);
  expect(named((await scanned(...on, '--to', '1.34')).exposed, dollarBug)).toEqual([]);
  // The restart is over once the cluster is there.
  expect(named((await scanned(...on, '--kubernetes', '1.34.1')).exposed, 'kubernetes#134773')).toEqual([]);
  expect((await relapse('scan', ...on, '--to', 'latest')).code).toBe(2);
});

test('a CronJob stands for its Jobs and pods, and what is over is not exposed', async () => {
  const { template } = dollarDeployment.spec;
  const { on } = await clusterOf(
    'v1.34.3',
    object('batch/v1', 'Job', 'nightly-1', {
      metadata: ownedBy('CronJob', 'nightly'),
      spec: { template: { spec: { containers: [] } } },
    }),
    object('v1', 'Pod', 'nightly-1-a', { metadata: ownedBy('Job', 'nightly-1'), spec: template.spec }),
    object('v1', 'Pod', 'done', { spec: template.spec, status: { phase: 'Succeeded' } }),
    object('apps/v1', 'ReplicaSet', 'old', {
      metadata: ownedBy('Deployment', 'mended'),
      spec: { replicas: 0, template },
    }),
  );
  expect(named((await scanned(...on)).exposed, dollarBug)).toEqual(['CronJob nightly']);
});

test('it lists the bugs of each kubelet in service, and says which nodes it left out', async () => {
  const { on } = await clusterOf(
    'v1.34.3',
    node('old', 'v1.30.3'),
    node('virtual', 'v1.19.10', { metadata: { labels: { type: 'virtual-kubelet' } } }),
    node('cordoned', 'v1.29.1', { spec: { unschedulable: true } }),
    node('dead', 'v1.29.2', { conditions: [{ type: 'Ready', status: 'Unknown' }] }),
  );
  const { code, knownBugs, notes } = await scanned(...on);
  expect(knownBugs).toContainEqual(expect.objectContaining({ bug: 'kubernetes#125880', version: 'v1.30.3' }));
  expect(new Set(knownBugs.map(({ version }) => version))).toEqual(new Set(['v1.34.3', 'v1.30.3']));
  expect([code, notes.join()]).toEqual([0, expect.stringContaining('cordoned (cordoned, v1.29.1)')]);
});

test.each(['v0.0.0-master+$Format:%H$', '{gitVersion}'])(
  '%s is neither an old release nor a clean one',
  async (version) => {
    const { on } = await clusterOf(version, node('a', version), dollarDeployment);
    expect(await scanned(...on)).toMatchObject({
      code: 3,
      knownBugs: [],
      unseen: [{ reason: expect.stringContaining('--kubernetes') }],
    });
    const { code, exposed } = await scanned(...on, '--kubernetes', '1.34.3');
    expect([code, named(exposed, dollarBug)]).toEqual([0, ['Deployment prices']]);
  },
);

test('a user of one namespace is told of --namespace, and can scan with it', async () => {
  const { server, on } = await clusterOf(
    'v1.34.3',
    object('v1', 'Namespace', 'shop', { metadata: { namespace: undefined } }),
    dollarDeployment,
  );
  await expect(scanned(...on, '--namespace', 'shpo')).rejects.toThrow('has no namespace "shpo"');
  server.failNext(403, {
    times: Infinity,
    when: ({ path, query }) => query.has('limit') && !path.includes('/namespaces/shop/'),
  });
  expect(await relapse('scan', ...on)).toEqual({
    code: 3,
    output: expect.stringMatching(/Not seen.*rbac-scan.*--namespace/s),
  });
  const { code, exposed, searched } = await scanned(...on, '--namespace', 'shop');
  expect([code, named(exposed, dollarBug)]).toEqual([0, ['Deployment prices']]);
  expect(searched).toContainEqual(expect.objectContaining({ bug: 'kubernetes#130887', outcome: 'cluster-wide' }));
});

test('a failure that is no refusal is not blamed on the role', async () => {
  const { server, on } = await clusterOf('v1.34.3');
  server.failNext(410, { times: Infinity, when: ({ path }) => path.endsWith('/persistentvolumes') });
  const { code, output } = await relapse('scan', ...on);
  expect([code, output]).toEqual([3, expect.stringContaining('Could not list persistentvolumes')]);
  expect(output).not.toContain('rbac');
});

test('many events about one pod cost no request', async () => {
  const pod = object('v1', 'Pod', 'done', { spec: { containers: [] }, status: { phase: 'Succeeded' } });
  const event = { reason: 'SELinuxLabelConflict', involvedObject: { namespace: 'shop', name: 'done' } };
  const { server, on } = await clusterOf(
    'v1.34.3',
    pod,
    ...['a', 'b', 'c'].map((name) => object('v1', 'Event', name, event)),
  );
  expect(named((await scanned(...on)).findings, 'kubernetes#135628')).toEqual(['Pod done']);
  expect(server.requests.filter(({ path }) => path.includes('/pods'))).toHaveLength(1);
});

test('it needs a cluster or files, and not both', async () => {
  expect((await relapse('scan')).code).toBe(2);
  expect((await relapse('scan', '--from', '.', '--context', 'a')).code).toBe(2);
});
