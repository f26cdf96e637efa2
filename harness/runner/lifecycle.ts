import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { dirname, resolve } from 'node:path';
import type { LoadedConfig } from '../catalogue/config.ts';
import { applyInOrder } from '../kube/apply.ts';
import { KubeClient } from '../kube/client.ts';
import { readManifests } from '../kube/manifests.ts';
import { identify, proxyVersions, requireSupported } from '../provision/identity.ts';
import type { Invocation } from '../provision/invocation.ts';
import type { Target } from '../provision/target.ts';
import { endOfLifeNotice, releaseName } from '../report/wording.ts';
import { Cleanup } from '../sandbox/cleanup.ts';
import { fitToCluster } from '../sandbox/fixtures.ts';
import { shellWords } from '../sandbox/kubectl.ts';
import { connected, type Run } from '../sandbox/run.ts';
import { deadRuns, holdLease } from './lease.ts';
import type { RunOptions } from './options.ts';
import { commandOn } from './rerun-command.ts';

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
  progress.say(`Run ${runId} on ${identity.server}, context ${identity.context}, ${releaseName(identity)}`);
  const ended = endOfLifeNotice(identity, new Date().toISOString());
  if (ended) progress.say(ended);
  const ourOwn = target.provider !== 'existing';
  const data = {
    runId,
    target,
    identity,
    timeoutScale: options.timeoutScale ?? 1,
    allowDisruptive: ourOwn || options.allowDisruptive === true,
    referenceOperators: ourOwn || options.referenceOperators === true,
    platformSettings: options.config.platform,
  };
  const run = connected(data, (line) => progress.say(line), client);
  const [nodes, proxies] = await Promise.all([run.platform.nodes(), proxyVersions(client)]);
  for (const { node, obstacle } of nodes) {
    const known = identity.nodes.find(({ name }) => name === node.metadata.name);
    if (known) Object.assign(known, { obstacle, proxyVersion: proxies.get(known.name) });
  }
  if (options.config.builtInChecks) requireSupported(identity);
  signal.throwIfAborted();
  const stopRenewing = await holdLease(run);
  if (!target.disposable) await mentionDeadRuns(run, options);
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
  return { run, end };
}

export function sayLeftovers({ progress }: Invocation, leftovers: string[]): void {
  for (const leftover of leftovers) progress.say(`Left over: ${leftover}`);
}

async function mentionDeadRuns(run: Run, options: RunOptions): Promise<void> {
  // A cluster that cannot answer this is about to say so to the checks.
  const dead = await deadRuns(run).catch(() => []);
  for (const runId of dead) {
    run.say(
      `Run ${runId} ended without cleaning up, and what it made or changed is still in this cluster. ` +
        `To undo that: ${shellWords(commandOn(options, 'clean'))}`,
    );
  }
}

/** Runs the config's own set-up step. What it installs is the user's, and is not cleaned up. */
export async function setUpFromConfig({ progress, signal }: Invocation, run: Run, config: LoadedConfig): Promise<void> {
  const { setUp, file = '.' } = config;
  if (!setUp || signal.aborted) return;
  const { client, target, identity } = run;
  const apply = async (path: string): Promise<void> => {
    const manifests = await readManifests(resolve(dirname(file), path));
    await applyInOrder(
      client,
      manifests.map((manifest) => fitToCluster(manifest, target, identity.openshift !== undefined)),
    );
  };
  const { provider, images, access } = target;
  const work = progress.step("The config's set-up", () =>
    setUp({ provider, images, kubeconfig: access.kubeconfig, context: client.context, apply }),
  );
  // The config's code knows nothing of the signal, and after a crash in it, it may never end.
  const over = new AbortController();
  await Promise.race([work, once(signal, 'abort', { signal: over.signal })]).finally(() => over.abort());
}
