import { setTimeout as sleep } from 'node:timers/promises';
import { EnvironmentError, messageOf } from '../base/errors.ts';
import { lacksPermission, permissionRemedy } from '../judge/outcomes.ts';
import type { KubeClient } from '../kube/client.ts';
import { Lease, Namespace } from '../kube/kinds.ts';
import { runLabel, runNamespace } from '../kube/labels.ts';
import type { Address } from '../kube/objects.ts';
import { namespaceManifest } from '../sandbox/namespaces.ts';
import type { Run } from '../sandbox/run.ts';

const renewalMs = 2000;

/** Six renewals missed in a row. Watching for a renewal, unlike reading its time, needs no two clocks to agree. */
const silenceMs = 12_000;

function leaseOf(runId: string): Address<Lease> {
  return { kind: Lease, namespace: runNamespace(runId), name: 'run' };
}

/** Creates the run's namespace and keeps its lease fresh. Returns the function that stops the renewals. */
export async function holdLease(run: Run): Promise<() => void> {
  const { client, runId } = run;
  const { namespace, name } = leaseOf(runId);
  const renewal = (): Lease['spec'] => ({ renewTime: new Date().toISOString().replace('Z', '000Z') });
  try {
    await client.create(namespaceManifest(run, runNamespace(runId), { shared: true }));
    await run.platform.furnish(runNamespace(runId));
    await client.create({ ...Lease, metadata: { namespace, name, labels: { [runLabel]: runId } }, spec: renewal() });
  } catch (error) {
    // The error at hand says more than a failure to tidy up would.
    await client.delete({ kind: Namespace, name: runNamespace(runId) }).catch(() => undefined);
    throw lacksPermission(error) ? new EnvironmentError(`${messageOf(error)}. ${permissionRemedy}`) : error;
  }
  // A renewal that fails is made up for by the next.
  const timer = setInterval(
    () => void client.patch(leaseOf(runId), { spec: renewal() }).catch(() => undefined),
    renewalMs,
  );
  return () => clearInterval(timer);
}

export async function isAlive(client: KubeClient, runId: string): Promise<boolean> {
  const renewedAt = async (): Promise<string | undefined> => (await client.find(leaseOf(runId)))?.spec?.renewTime;
  const first = await renewedAt();
  for (let waited = 0; waited < silenceMs; waited += renewalMs) {
    await sleep(renewalMs);
    const latest = await renewedAt();
    if (latest !== undefined && latest !== first) return true;
  }
  return false;
}

/**
 * The other runs that have things in the cluster and have stopped renewing. It waits for nothing: the server stamps each
 * renewal, and the making of this run's own lease tells the server's time.
 */
export async function deadRuns({ client, runId }: Run): Promise<string[]> {
  const namespaces = await client.list({ kind: Namespace, labelSelector: runLabel });
  const standing = namespaces.filter(({ metadata }) => !metadata.deletionTimestamp);
  const others = [...new Set(standing.map(({ metadata }) => metadata.labels?.[runLabel] ?? runId))].filter(
    (id) => id !== runId,
  );
  if (others.length === 0) return [];
  const lastWritten = async (id: string): Promise<number> => {
    const own = standing.find(({ metadata }) => metadata.name === runNamespace(id));
    const { creationTimestamp, managedFields = [] } = ((await client.find(leaseOf(id))) ?? own)?.metadata ?? {};
    const times = [creationTimestamp, ...managedFields.map(({ time }) => time)];
    return Math.max(...times.map((time) => Date.parse(time ?? '') || 0));
  };
  const [now = 0, ...written] = await Promise.all([runId, ...others].map(lastWritten));
  return others.filter((_, index) => now - (written[index] ?? 0) > silenceMs);
}
