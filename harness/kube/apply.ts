import { setTimeout as sleep } from 'node:timers/promises';
import { backoffMs } from './backoff.ts';
import type { KubeClient } from './client.ts';
import { isStatus } from './errors.ts';
import { kindOf } from './kinds.ts';
import { withoutServerFields } from './manifests.ts';
import type { Kind, KubeObject } from './objects.ts';

/** With several API servers, each takes five seconds to establish a CRD. */
const NEW_KIND_MS = 15_000;

interface Definition extends KubeObject {
  spec?: { group?: string; names?: { kind?: string }; versions?: { name: string; served?: boolean }[] };
}

/** Applies manifests one by one. A kind is served only some time after its CRD is accepted, so it waits for that. */
export async function applyInOrder(
  client: KubeClient,
  manifests: KubeObject[],
  patienceMs = NEW_KIND_MS,
  // Only a creation can have the server choose the name.
  send = (manifest: KubeObject): Promise<unknown> =>
    manifest.metadata.name ? client.apply(manifest) : client.create(manifest),
): Promise<void> {
  for (const manifest of manifests.map(withoutServerFields)) {
    await despite404(client, patienceMs, async () => {
      if ((await client.resourceOf(kindOf(manifest))).namespaced) manifest.metadata.namespace ||= 'default';
      await send(manifest);
    });
  }
  // What comes next may only ask whether the kind is there, as a check's needs do.
  for (const kind of manifests.flatMap(kindsDefinedBy)) {
    await despite404(client, patienceMs, () => client.resourceOf(kind)).catch((error: unknown) => {
      // The CRD is applied all the same, and whoever needs the kind will say that it is missing.
      if (!isStatus(error, 404)) throw error;
    });
  }
}

async function despite404(client: KubeClient, patienceMs: number, attempt: () => Promise<unknown>): Promise<unknown> {
  const deadline = performance.now() + patienceMs;
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (!isStatus(error, 404) || performance.now() >= deadline) throw error;
    }
    await sleep(backoffMs(client.connection.timings.firstPauseMs, failures));
  }
}

function kindsDefinedBy({ kind, spec }: Definition): Kind[] {
  if (kind !== 'CustomResourceDefinition') return [];
  const served = spec?.versions?.filter((version) => version.served) ?? [];
  return served.map(({ name }) => ({ apiVersion: `${spec?.group}/${name}`, kind: spec?.names?.kind ?? '' }));
}
