import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { dump, load } from 'js-yaml';
import { packagePath } from '../../harness/base/locations.ts';
import { keptCluster } from './testing/kept-cluster.ts';
import { planted, plantedFindings } from './testing/planted-symptoms.ts';
import { relapse, scratchFolder } from './testing/relapse.ts';

const user = 'system:serviceaccount:default:scanner';

/** Starts the oldest release, whose API server has both bugs of the STATUS column, with an audit log of the scanner. */
async function auditedCluster() {
  const folder = scratchFolder();
  const write = (name: string, value: object) => writeFileSync(join(folder, name), dump(value));
  write('policy.yaml', {
    apiVersion: 'audit.k8s.io/v1',
    kind: 'Policy',
    rules: [{ level: 'Metadata', users: [user] }],
  });
  const kindConfig = load(readFileSync(packagePath('kind-config.yaml'), 'utf8'));
  kindConfig.nodes[0].extraMounts = [{ hostPath: folder, containerPath: '/audit' }];
  const extraArgs = { 'audit-policy-file': '/audit/policy.yaml', 'audit-log-path': '/audit/log' };
  const extraVolumes = [{ name: 'audit', hostPath: '/audit', mountPath: '/audit' }];
  kindConfig.kubeadmConfigPatches.push(dump({ kind: 'ClusterConfiguration', apiServer: { extraArgs, extraVolumes } }));
  write('kind.yaml', kindConfig);
  write('config.yaml', { kindConfig: 'kind.yaml' });
  await relapse(['cluster', 'down']);
  onTestFinished(() => relapse(['cluster', 'down']).then(() => undefined));
  const { exitCode, all } = await relapse([
    'cluster',
    'up',
    '--kubernetes',
    '1.29.4',
    '--config',
    join(folder, 'config.yaml'),
  ]);
  expect(exitCode, all).toBe(0);
  return keptCluster();
}

test('with the published role, scan finds nothing on a fresh cluster, then each planted symptom, and only reads', async () => {
  const { kubectl, kubeconfigFor, client, onNode, nodes } = await auditedCluster();
  await kubectl(['create', 'serviceaccount', 'scanner']);
  await kubectl(['create', '--filename', '-'], readFileSync(packagePath('docs', 'rbac-scan.yaml'), 'utf8'));
  const token = await kubectl(['create', 'token', 'scanner']);
  const kubeconfig = kubeconfigFor((config) => void (config.users[0].user = { token }));
  const scan = async () => {
    const { exitCode, stdout } = await relapse(['scan', '--kubeconfig', kubeconfig, '--json']);
    return { exitCode, ...JSON.parse(stdout) };
  };
  expect(await scan()).toMatchObject({ exitCode: 3, findings: [] });
  await kubectl(['create', 'clusterrolebinding', 'scanner', '--clusterrole=kube-relapse-scan', `--user=${user}`]);
  await expect.poll(scan, { timeout: 30_000 }).toMatchObject({ exitCode: 0, findings: [], unseen: [] });

  // The controllers would mend most of what is planted.
  await onNode(nodes[0], ['kill', '-STOP', await onNode(nodes[0], ['pidof', 'kube-controller-manager'])]);
  await kubectl(['create', 'namespace', 'planted']);
  await kubectl(['create', 'serviceaccount', 'default', '--namespace=planted']);
  for (const { manifest, status, deleted } of planted) {
    const address = { kind: manifest, namespace: manifest.metadata.namespace, name: manifest.metadata.name };
    await client.create(manifest);
    if (status) await client.patch({ ...address, subresource: 'status' }, { status });
    if (deleted) await client.delete(address);
  }
  await kubectl(['annotate', 'namespace', 'planted', 'scheduler.alpha.kubernetes.io/node-selector=region=primary']);
  // Three symptoms count only once they have lasted 30 s.
  await sleep(32_000);

  const { exitCode, findings, unseen, knownBugs } = await scan();
  expect(findings.map(({ bug, object }) => `${bug} ${object.kind} ${object.name}`).toSorted()).toEqual(plantedFindings);
  expect([exitCode, unseen]).toEqual([1, []]);
  expect(knownBugs).toContainEqual(expect.objectContaining({ bug: 'kubernetes#125880', component: 'kubelet' }));
  const audited = (await onNode(nodes[0], ['cat', '/audit/log'])).split('\n').map((line) => JSON.parse(line).verb);
  expect(new Set(audited)).toEqual(new Set(['get', 'list']));
});
