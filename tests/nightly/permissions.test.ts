import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../harness/base/locations.ts';
import { keptCluster, type KeptCluster } from './testing/kept-cluster.ts';
import { loggingProxy } from './testing/logging-proxy.ts';
import { isOutOfReach, relapse, run } from './testing/relapse.ts';

let cluster: KeptCluster;
beforeAll(async () => void (cluster = await keptCluster()));

async function tokenUnder(role: string) {
  const { kubectl } = cluster;
  await kubectl(['apply', '--filename=-'], role);
  await kubectl(['create', 'serviceaccount', 'tester']);
  await kubectl([
    'create',
    'clusterrolebinding',
    'tester',
    '--clusterrole=kube-relapse',
    '--serviceaccount=default:tester',
  ]);
  onTestFinished(async () => {
    await kubectl(['delete', 'sa/tester', 'clusterrolebinding/tester', 'clusterrole/kube-relapse']);
  });
  return kubectl(['create', 'token', 'tester']);
}

const published = (file: string) => readFileSync(packagePath('docs', file), 'utf8');
const isHeldBack = (check) => !['pass', 'known-bug'].includes(check.verdict) && !isOutOfReach(check);

test('under exactly the published roles, every check is judged, every list is scoped, and nothing is left', async () => {
  const token = await tokenUnder(published('rbac.yaml'));
  const proxy = await loggingProxy(cluster);
  const kubeconfig = cluster.kubeconfigFor((config) => {
    config.users[0].user = { token };
    config.clusters[0].cluster = { server: proxy.server, 'insecure-skip-tls-verify': true };
  });
  const before = await cluster.listing();

  const flags = ['--kubeconfig', kubeconfig, '--reference-operators', ...cluster.imageFlags];

  const { exitCode, output, out, results } = await run(flags);

  expect(exitCode, output).toBe(0);
  expect(results.leftovers).toEqual([]);
  expect(await cluster.listing()).toEqual(before);

  const clusterWide = proxy.requests.filter(
    ({ method, url }) => method === 'GET' && /^\/(api|apis\/[^/]+)\/[^/]+\/[^/]+$/.test(url.pathname),
  );
  const isScoped = ({ searchParams }: URL) =>
    searchParams.get('labelSelector') || searchParams.get('fieldSelector')?.includes('metadata.name=');
  expect(clusterWide.length).toBeGreaterThan(0);
  expect(clusterWide.filter(({ url }) => !isScoped(url)).map(({ url }) => url.href)).toEqual([]);

  const files = readdirSync(out, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const written = [output, ...files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8'))];
  expect(written.filter((text) => text.includes(token) || /eyJ[\w-]+\.eyJ/.test(text))).toEqual([]);

  const skipped = results.checks.filter(isHeldBack).map(({ id }) => id);
  expect(skipped.length).toBeLessThan(results.checks.length / 5);
  const sensitive = 'kube-relapse-sensitive';
  await cluster.kubectl(['apply', '--filename=-'], published('rbac-sensitive.yaml'));
  await cluster.kubectl([
    'create',
    'clusterrolebinding',
    sensitive,
    `--clusterrole=${sensitive}`,
    '--serviceaccount=default:tester',
  ]);
  onTestFinished(() => cluster.kubectl(['delete', 'clusterrolebinding,clusterrole', sensitive]).then(() => undefined));

  const rest = await run([...skipped, ...flags, '--allow-disruptive']);

  expect(rest.exitCode, rest.output).toBe(0);
  expect(rest.results.checks.filter(isHeldBack).map(({ id, reason }) => `${id}: ${reason}`)).toEqual([]);
});

test('under a far smaller role, doctor foretells which checks are skipped, and the rest are judged', async () => {
  const rule = (group: string, resources: string[]) => ({ apiGroups: [group], resources, verbs: ['*'] });
  const rules = [
    rule('', ['namespaces', 'pods', 'events', 'configmaps', 'serviceaccounts']),
    rule('coordination.k8s.io', ['leases']),
    rule('scheduling.k8s.io', ['priorityclasses']),
  ];
  const role = {
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRole',
    metadata: { name: 'kube-relapse' },
    rules,
  };
  const token = await tokenUnder(JSON.stringify(role));
  const flags = [
    '--kubeconfig',
    cluster.kubeconfigFor((config) => (config.users[0].user = { token })),
    ...cluster.imageFlags,
  ];
  const filters = ['pods/finished', 'jobs/suspended', 'selinux/running', 'compliance/', 'kubelet/restart-delay'];

  const { all: advice } = await relapse(['doctor', ...flags]);
  const { exitCode, output, results, verdicts } = await run([...filters, ...flags]);

  expect(exitCode, output).toBe(0);
  expect(verdicts['pods/finished-pod-not-shown-terminating']).toBe('pass');
  const others = results.checks.filter(({ id }) => !id.startsWith('pods/'));
  expect(others).toHaveLength(7);
  for (const { id, verdict, reason, remedy } of others) {
    expect({ verdict, reason, remedy }).toEqual({
      verdict: 'skipped',
      reason: expect.stringContaining('no permission'),
      remedy: expect.stringContaining('rbac.yaml'),
    });
    expect(advice.slice(advice.indexOf('Will be skipped'))).toContain(id);
  }
});

test('doctor answers within ten seconds, and installs nothing without leave', async () => {
  await cluster.untilQuiet();
  const before = await cluster.listing();

  const { all, exitCode, durationMs } = await relapse(['doctor', ...cluster.asExisting]);

  expect(exitCode, all).toBe(0);
  expect(durationMs).toBeLessThan(10_000);
  expect(all).toMatch(/no Compliance Operator is installed.*--reference-operators/);
  expect(all).toMatch(/image workload +ready/);
  expect(all).not.toContain('Could not tell');
  await cluster.untilQuiet();
  expect(await cluster.listing()).toEqual(before);
});
