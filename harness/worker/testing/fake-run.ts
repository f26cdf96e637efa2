import { join } from 'node:path';
import mergePatch from 'json-merge-patch';
import { onTestFinished } from 'vitest';
import type { Config } from '../../catalogue/config.ts';
import type { Check, LoadedCheck } from '../../check/check.ts';
import { Cluster } from '../../check/cluster.ts';
import type { Fault } from '../../check/faults.ts';
import { ConfigMap, Pod } from '../../kube/kinds.ts';
import type { KubeObject } from '../../kube/objects.ts';
import { fakeServer } from '../../kube/testing/fake-cluster.ts';
import { playControlPlane } from '../../kube/testing/fake-control-plane.ts';
import { latestOf } from '../../observe/subject.ts';
import { stockImages } from '../../provision/images/images.ts';
import type { DeclaredBug } from '../../results/declared-bugs.ts';
import type { ClusterIdentity } from '../../results/schema.ts';
import { platformSchema } from '../../sandbox/platform/settings.ts';
import type { RunData } from '../../sandbox/run-data.ts';
import { connected } from '../../sandbox/run.ts';
import type { Watched } from '../../sandbox/watched.ts';
import { TaskAttempt } from '../task-attempt.ts';

export const runId = 'abc123';

const manifests = [
  { ...Pod, metadata: { name: 'web' }, spec: { containers: [{ name: 'main', image: 'busybox' }] } },
  { ...ConfigMap, metadata: { name: 'settings' }, data: { colour: 'red' } },
];

export const handled = (): Promise<void> => Promise.resolve();
export const neverHandled = (): Promise<void> => new Promise(() => undefined);

interface Circumstances extends Partial<Pick<RunData, 'timeoutScale' | 'allowDisruptive'>> {
  platform?: Config['platform'];
  identity?: Partial<ClusterIdentity>;
  allows?: Parameters<typeof playControlPlane>[1];
}

/** A run on a fake API server, whose checks have the fixtures Pod "web" and ConfigMap "settings". */
export async function fakeRun({ identity, allows, platform, ...settings }: Circumstances = {}) {
  const server = await fakeServer();
  playControlPlane(server, allows);
  const said: string[] = [];
  const cluster = new Cluster(
    connected(
      {
        runId,
        target: { provider: 'existing', access: { kubeconfig: server.kubeconfig }, images: stockImages },
        identity: {
          version: 'v1.34.0',
          provider: 'existing',
          server: server.url,
          context: 'fake',
          nodes: [],
          ...identity,
        },
        timeoutScale: 0.1,
        allowDisruptive: false,
        referenceOperators: false,
        platformSettings: platformSchema.parse(platform),
        ...settings,
      },
      (line) => void said.push(line),
    ),
  );
  onTestFinished(async () => {
    await cluster.close();
    cluster.client.close();
  });
  const outFolder = join(server.directory, 'out');
  const announcements: string[] = [];

  /** Runs a check and tidies up after it, as the worker does. */
  async function play(
    body: Check['body'],
    metadata: Partial<LoadedCheck> = {},
    fault?: Fault,
    declaredBugs?: DeclaredBug[],
  ) {
    const faults = fault ? [fault] : metadata.faults;
    const check = { id: 'area/rule', rule: 'It holds.', reports: [], seconds: 30, file: '', ...metadata, faults, body };
    const attempt = new TaskAttempt(
      cluster,
      { ...check, fixturesFolder: '', manifests },
      { faultIndex: fault && 0, rerun: 'relapse run area/rule', evidence: 'evidence', declaredBugs },
      outFolder,
      (text) => void announcements.push(text),
    );
    await attempt.prepare();
    const { result, looseSignatures } = await attempt.run();
    await attempt.tidy('namespace');
    return { ...result, looseSignatures };
  }

  /** Changes an object behind the check's back, as a controller would. */
  function change(subject: Watched<any>, patch: object): void {
    server.store.put(mergePatch.apply(server.store.get(latestOf(subject)), patch) as KubeObject);
  }

  /** Puts a pod through these phases, one version each. */
  function passThrough(pod: Watched<Pod>, ...phases: string[]): void {
    for (const phase of phases) change(pod, { status: { phase } });
  }

  return { server, cluster, outFolder, announcements, said, play, change, passThrough };
}

export function waitingFor(reason: string, message?: string): object {
  return {
    status: {
      containerStatuses: [
        { name: 'main', image: 'missing:1', restartCount: 0, state: { waiting: { reason, message } } },
      ],
    },
  };
}
