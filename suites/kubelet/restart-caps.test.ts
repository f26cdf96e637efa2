import { Node } from 'kube-relapse';
import { expect, test } from 'vitest';
import { fakeRun } from '../../harness/worker/testing/fake-run.ts';
import { shortCapNode, stockNode } from './restart-caps.ts';

test('a kubelet that does not give its configuration spoils only what no other node can do', async () => {
  const { server, cluster } = await fakeRun();
  for (const name of ['mute', 'stock']) {
    const status = { conditions: [{ type: 'Ready', status: 'True' }] };
    server.store.put({ ...Node, metadata: { name, labels: { 'kubernetes.io/os': 'linux' } }, status });
  }
  server.intercept(({ path }) => (path.endsWith('/stock/proxy/configz') ? { body: { kubeletconfig: {} } } : undefined));

  expect(await cluster.find(stockNode)).toEqual({ nodeName: 'stock', capSeconds: 300 });
  await expect(cluster.find(shortCapNode)).rejects.toThrow(/one did not: .*nodes\/mute/);
});
