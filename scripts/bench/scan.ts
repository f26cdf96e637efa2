import { once } from 'node:events';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { measure, report } from './measure.ts';

const podCount = 100_000;
const namespaceCount = 100;

/** About 6 kB, as a Deployment's pod is with its managed fields. Ten make a Deployment. */
function pod(index: number): object {
  const env = Array.from({ length: 100 }, (_, number) => ({
    name: `SETTING_${number}`,
    value: `value of ${index} and ${number}`,
  }));
  const owner = { kind: 'ReplicaSet', name: `web-${Math.floor(index / 10)}-5d4f`, controller: true };
  return {
    metadata: {
      name: `${owner.name}-${index}`,
      namespace: `team-${Math.floor((index * namespaceCount) / podCount)}`,
      uid: String(index),
      labels: { 'pod-template-hash': '5d4f' },
      ownerReferences: [owner],
    },
    spec: { nodeName: `node-${index % 1000}`, containers: [{ name: 'main', image: 'web:1', env }] },
    status: { phase: 'Running', containerStatuses: [{ name: 'main', restartCount: 0, state: { running: {} } }] },
  };
}

function podList(from: number, to: number): object {
  const items = Array.from({ length: to - from }, (_, index) => pod(from + index));
  return { kind: 'PodList', apiVersion: 'v1', metadata: { continue: to < podCount ? String(to) : '' }, items };
}

function answerTo({ pathname, searchParams }: URL): object {
  if (pathname === '/version') return { gitVersion: 'v0.0.0' };
  if (pathname === '/api/v1') return { resources: [{ name: 'pods', kind: 'Pod', namespaced: true }] };
  if (pathname !== '/api/v1/pods') return {};
  const from = Number(searchParams.get('continue'));
  return podList(from, Math.min(podCount, from + Number(searchParams.get('limit') ?? podCount)));
}

/** Scans a stand-in API server on loopback, and then the same pods as `cluster-info dump` would write them. */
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
  await timeScans(runs, 'live', `--kubeconfig '${kubeconfig}'`).finally(() => server.close());

  const dump = join(scratch, 'dump');
  const each = podCount / namespaceCount;
  for (let index = 0; index < namespaceCount; index += 1) {
    await mkdir(join(dump, `team-${index}`), { recursive: true });
    const text = JSON.stringify(podList(index * each, (index + 1) * each), undefined, 4);
    await writeFile(join(dump, `team-${index}`, 'pods.json'), text);
  }
  await writeFile(join(dump, 'nodes.json'), JSON.stringify({ kind: 'NodeList', apiVersion: 'v1', items: [] }));
  await timeScans(runs, 'from a dump', `--from '${dump}'`);
  await rm(dump, { recursive: true });
}

async function timeScans(runs: number, title: string, source: string): Promise<void> {
  // The kernel's own high-water mark, which no sampling can miss.
  const tellPeak =
    'data:text/javascript,process.on(`exit`,()=>process.stdout.write(`peak ${process.resourceUsage().maxRSS} kB`))';
  // With a version that names no release, no test is left out as beside the point.
  const command = `node --import '${tellPeak}' bin/relapse.js scan ${source}`;
  const scans = [];
  for (let run = 1; run <= runs; run += 1) scans.push(await measure(command, [3]));
  if (!scans.every(({ output }) => output.includes(`${podCount} of them pods`)))
    throw new Error(`A scan did not read all the pods:\n${scans[0]?.output}`);
  report(
    `scan of ${podCount} pods ${title}, CPU s`,
    scans.map(({ cpuSeconds }) => cpuSeconds),
  );
  report(
    'its peak memory, MB',
    scans.map(({ output }) => Number(/peak (\d+) kB/.exec(output)?.[1]) / 1024),
  );
}
