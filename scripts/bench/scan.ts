import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { measure, report } from './measure.ts';

const podCount = 50_000;

const resources: Record<string, Record<string, string>> = {
  '/api/v1': { pods: 'Pod', nodes: 'Node', events: 'Event', persistentvolumes: 'PersistentVolume' },
  '/apis/batch/v1': { jobs: 'Job' },
};

/** About 6 kB, as a Deployment's pod is with its managed fields. */
function pod(index: number): object {
  const env = Array.from({ length: 100 }, (_, number) => ({
    name: `SETTING_${number}`,
    value: `value of ${index} and ${number}`,
  }));
  return {
    metadata: { name: `web-${index}`, namespace: `team-${index % 100}`, uid: String(index) },
    spec: { nodeName: `node-${index % 500}`, containers: [{ name: 'main', image: 'web:1', env }] },
    status: { phase: 'Running', containerStatuses: [{ name: 'main', restartCount: 0, state: { running: {} } }] },
  };
}

function answerTo({ pathname, searchParams }: URL): object {
  if (pathname === '/version') return { gitVersion: 'v1.34.3' };
  const served = resources[pathname];
  if (served)
    return {
      kind: 'APIResourceList',
      resources: Object.entries(served).map(([name, kind]) => ({ name, kind, namespaced: true })),
    };
  if (pathname !== '/api/v1/pods') return { kind: 'APIVersions', metadata: {}, items: [] };
  const from = Number(searchParams.get('continue'));
  const to = Math.min(podCount, from + Number(searchParams.get('limit') ?? podCount));
  return {
    metadata: { continue: to < podCount ? String(to) : '' },
    items: Array.from({ length: to - from }, (_, index) => pod(from + index)),
  };
}

/** Scans a stand-in API server on loopback. */
export async function scanManyPods(runs: number, scratch: string): Promise<void> {
  const server = createServer(({ url = '' }, response) =>
    response.end(JSON.stringify(answerTo(new URL(url, 'http://stand-in')))),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const kubeconfig = join(scratch, 'kubeconfig');
  const config = {
    'current-context': 'many',
    contexts: [{ name: 'many', context: { cluster: 'many' } }],
    clusters: [{ name: 'many', cluster: { server: `http://127.0.0.1:${(server.address() as AddressInfo).port}` } }],
  };
  await writeFile(kubeconfig, JSON.stringify(config));
  // The kernel's own high-water mark, which no sampling can miss.
  const tellPeak =
    'data:text/javascript,process.on(`exit`,()=>process.stdout.write(`peak ${process.resourceUsage().maxRSS} kB`))';
  const scans = [];
  try {
    for (let run = 1; run <= runs; run += 1) {
      scans.push(await measure(`node --import '${tellPeak}' bin/relapse.js scan --kubeconfig '${kubeconfig}'`));
    }
  } finally {
    server.close();
  }
  report(
    `scan of ${podCount} pods, s`,
    scans.map(({ seconds }) => seconds),
  );
  report(
    'its peak memory, MB',
    scans.map(({ output }) => Number(/peak (\d+) kB/.exec(output)?.[1]) / 1024),
  );
}
