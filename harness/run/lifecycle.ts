import { randomBytes } from 'node:crypto';
import { dirname, resolve } from 'node:path';
import type { LoadedConfig } from '../catalogue/config.ts';
import { KubeClient } from '../kube/client.ts';
import { kindOf } from '../kube/kinds.ts';
import { readManifests } from '../kube/manifests.ts';
import { identify } from '../provision/identity.ts';
import type { Invocation } from '../provision/invocation.ts';
import type { Target } from '../provision/target.ts';
import { Cleanup } from '../sandbox/cleanup.ts';
import { fitToCluster } from '../sandbox/fixtures.ts';
import { connected, type Run } from '../sandbox/run.ts';
import { holdLease } from './lease.ts';
import type { RunOptions } from './options.ts';

/** Cleans up, and resolves to what is left. With `hurry`, the run's namespaces finish terminating by themselves. */
type EndRun = (options?: { hurry?: boolean }) => Promise<string[]>;

/** Makes a run's first writes: its namespace and its lease. The parent process holds it until `end`. */
export async function beginRun(
  { progress, signal }: Invocation,
  target: Target,
  options: RunOptions,
): Promise<{ run: Run; end: EndRun }> {
  const client = new KubeClient(target.access);
  const runId = randomBytes(4).toString('hex');
  const identity = await identify(client, target);
  progress.say(`Run ${runId} on ${identity.server}, context ${identity.context}, Kubernetes ${identity.version}`);
  signal.throwIfAborted();
  const ourOwn = target.provider === 'kind';
  const data = {
    runId,
    target,
    identity,
    timeoutScale: options.timeoutScale ?? 1,
    allowDisruptive: ourOwn || options.allowDisruptive === true,
    referenceOperators: ourOwn || options.referenceOperators === true,
  };
  const stopRenewing = await holdLease(client, runId);
  const end: EndRun = async ({ hurry = ourOwn } = {}) => {
    try {
      return target.disposable
        ? []
        : await progress.step('Clean up', () => new Cleanup(client, runId, data.timeoutScale).run({ hurry }));
    } finally {
      stopRenewing();
      client.close();
    }
  };
  return { run: connected(data, client), end };
}

/** Runs the config's own set-up step. What it installs is the user's, and is not cleaned up. */
export async function setUpFromConfig({ progress }: Invocation, run: Run, config: LoadedConfig): Promise<void> {
  const { setUp, file = '.' } = config;
  if (!setUp) return;
  const { client, target, identity } = run;
  const apply = async (path: string): Promise<void> => {
    for (const manifest of await readManifests(resolve(dirname(file), path))) {
      if ((await client.resourceOf(kindOf(manifest))).namespaced) manifest.metadata.namespace ??= 'default';
      await client.apply(fitToCluster(manifest, target, identity.openshift !== undefined));
    }
  };
  const { provider, images, access } = target;
  await progress.step("The config's set-up", () =>
    setUp({ provider, images, kubeconfig: access.kubeconfig, context: client.context, apply }),
  );
}
