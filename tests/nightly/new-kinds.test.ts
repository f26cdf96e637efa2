import { expect, onTestFinished, test, vi } from 'vitest';
import { Recording } from '../../harness/observe/recording.ts';
import { keptCluster } from './testing/kept-cluster.ts';

const group = 'new-kinds.example.com';

test('on a busy cluster, the record of a kind that was only just defined has no gap', async () => {
  const { client, kubectl } = await keptCluster();
  await kubectl(['create', 'configmap', 'noise']);
  const noise = { kind: { apiVersion: 'v1', kind: 'ConfigMap' }, namespace: 'default', name: 'noise' };
  const write = () => client.patch(noise, { data: { at: String(performance.now()) } }).catch(() => undefined);
  const writing = setInterval(write, 5);
  onTestFinished(async () => {
    clearInterval(writing);
    await kubectl(['delete', 'configmap', 'noise']);
    await kubectl(['delete', 'crd', '--selector', group]);
  });

  const gaps = [];
  for (const letter of 'abcdefghijklmno') {
    const kind = { apiVersion: `${group}/v1`, kind: `Widget${letter}` };
    const names = { kind: kind.kind, plural: `widget${letter}s` };
    const versions = [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }];
    await client.create({
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: `${names.plural}.${group}`, labels: { [group]: 'yes' } },
      spec: { group, scope: 'Namespaced', names, versions },
    });
    const recording = await vi.waitFor(() => Recording.start(client, { kind, namespace: 'default' }), 30_000);
    await recording.catchUp();
    recording.stop();
    gaps.push(...recording.gaps);
  }

  expect(gaps).toEqual([]);
});
