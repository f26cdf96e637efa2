import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { relapse } from '../../testing/terminal.ts';

/** Writes these files, each given as text or as a value for JSON, and returns their folder. */
export function folderWith(files: Record<string, unknown>): string {
  const folder = mkdtempSync(join(tmpdir(), 'scan-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    const isWritten = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(join(folder, path), isWritten ? content : `${JSON.stringify(content, undefined, 4)}\n`);
  }
  return folder;
}

export async function scanned(...args: string[]) {
  const { code, output } = await relapse('scan', '--json', ...args);
  if (code === 2) throw new Error(output);
  return { code, ...JSON.parse(output) };
}

export const named = (entries, bug: string) =>
  entries.filter((one) => one.bug === bug).map(({ object }) => `${object.kind} ${object.name}`);

export const dollarBug = 'kubernetes#136323';
export const canary = 'pa$éword-canary';

const spec = { containers: [{ name: 'main', image: 'web', env: [{ name: 'PASSWORD', value: canary }] }] };

export const object = (apiVersion: string, kind: string, name: string, { metadata = {}, ...rest }: any = {}) => ({
  apiVersion,
  kind,
  metadata: { name, namespace: 'shop', uid: `${kind}-${name}`, ...metadata },
  ...rest,
});

export const ownedBy = (kind: string, name: string) => ({ ownerReferences: [{ kind, name, controller: true }] });

export const dollarDeployment = object('apps/v1', 'Deployment', 'prices', {
  spec: { replicas: 2, template: { spec } },
});

export const failingPod = (name: string) =>
  object('v1', 'Pod', name, {
    metadata: { labels: { 'pod-template-hash': '5d4f' }, ...ownedBy('ReplicaSet', 'prices-5d4f') },
    spec,
    status: {
      phase: 'Pending',
      containerStatuses: [
        {
          name: 'main',
          state: { waiting: { reason: 'CreateContainerError', message: 'string field contains invalid UTF-8' } },
        },
      ],
    },
  });

export const node = (name: string, kubeletVersion: string, { conditions, ...more }: any = {}) =>
  object('v1', 'Node', name, {
    ...more,
    metadata: { namespace: undefined, ...more.metadata },
    status: { nodeInfo: { kubeletVersion }, conditions },
  });
