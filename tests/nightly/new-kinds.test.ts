import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { Recording } from '../../harness/observe/recording.ts';
import { keptCluster } from './testing/kept-cluster.ts';
import { relapse } from './testing/relapse.ts';

const group = 'new-kinds.example.com';

beforeAll(async () => {
  await relapse(['cluster', 'down']);
  // This release answers a watch that is older than a new kind's cache with 410.
  expect((await relapse(['cluster', 'up', '--kubernetes', '1.30.3'])).exitCode).toBe(0);
});
afterAll(() => relapse(['cluster', 'down']));

test('on a busy cluster, the record of a kind that was only just defined has no gap', async () => {
  const { client, kubectl } = await keptCluster();
  await kubectl(['create', 'configmap', 'noise']);
  const noise = { kind: { apiVersion: 'v1', kind: 'ConfigMap' }, namespace: 'default', name: 'noise' };
  const busy = new AbortController();
  const writing = (async () => {
    while (!busy.signal.aborted) await client.patch(noise, { data: { at: String(performance.now()) } });
  })();
  onTestFinished(() => (busy.abort(), writing));

  const gaps = [];
  for (const letter of 'abcdefghijklmno') {
    const kind = { apiVersion: `${group}/v1`, kind: `Widget${letter}` };
    const names = { kind: kind.kind, plural: `widget${letter}s` };
    const versions = [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }];
    await client.create({
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: `${names.plural}.${group}` },
      spec: { group, scope: 'Namespaced', names, versions },
    });
    const recording = await vi.waitFor(() => Recording.start(client, { kind, namespace: 'default' }), 30_000);
    await recording.catchUp();
    recording.stop();
    gaps.push(...recording.gaps);
  }

  expect(gaps).toEqual([]);
});
