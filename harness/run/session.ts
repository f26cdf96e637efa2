import { randomBytes } from 'node:crypto';
import { dirname, resolve } from 'node:path';
import type { LoadedConfig } from '../catalogue/config.ts';
import { fitToCluster } from '../check/fixtures.ts';
import type { RunSettings } from '../check/run-context.ts';
import { identify } from '../cluster/identity.ts';
import type { Setup } from '../cluster/machine.ts';
import { KubeClient } from '../kube/client.ts';
import { readManifests } from '../kube/documents.ts';
import { kindOf } from '../kube/kinds.ts';
import { Cleanup } from './cleanup.ts';
import { holdLease } from './lease.ts';
import type { Venue } from './venue.ts';

export interface SessionOptions {
  timeoutScale?: number;
  allowDisruptive?: boolean;
  referenceOperators?: boolean;
}

/** One run's stay in a cluster, from its first write to its clean-up. The parent process holds it. */
export class Session {
  private constructor(
    private readonly setup: Setup,
    private readonly venue: Venue,
    private readonly client: KubeClient,
    private readonly stopRenewing: () => void,
    readonly settings: RunSettings,
  ) {}

  static async open(setup: Setup, venue: Venue, options: SessionOptions): Promise<Session> {
    const { target } = venue;
    const client = new KubeClient(target.access);
    const runId = randomBytes(4).toString('hex');
    const identity = await identify(client, target);
    setup.progress.say(
      `Run ${runId} on ${identity.server}, context ${identity.context}, Kubernetes ${identity.version}`,
    );
    setup.signal.throwIfAborted();
    const ourOwn = target.provider === 'kind';
    return new Session(setup, venue, client, await holdLease(client, runId), {
      runId,
      target,
      identity,
      timeoutScale: options.timeoutScale ?? 1,
      allowDisruptive: ourOwn || options.allowDisruptive === true,
      referenceOperators: ourOwn || options.referenceOperators === true,
    });
  }

  /** Runs the config's own set-up step. What it installs is the user's, and is not cleaned up. */
  async setUp({ setUp, file = '.' }: LoadedConfig): Promise<void> {
    if (!setUp) return;
    const { client } = this;
    const { target, identity } = this.settings;
    const apply = async (path: string): Promise<void> => {
      for (const manifest of await readManifests(resolve(dirname(file), path))) {
        if ((await client.resourceOf(kindOf(manifest))).namespaced) manifest.metadata.namespace ??= 'default';
        await client.apply(fitToCluster(manifest, target, identity.openshift !== undefined));
      }
    };
    const { provider, images, access } = target;
    await this.setup.progress.step("The config's set-up", () =>
      setUp({ provider, images, kubeconfig: access.kubeconfig, context: client.context, apply }),
    );
  }

  /** Cleans up, and resolves to what is left. */
  async close({ hurry = this.venue.target.provider === 'kind' }: { hurry?: boolean } = {}): Promise<string[]> {
    try {
      if (this.venue.disposable) return [];
      return await this.setup.progress.step('Clean up', () =>
        new Cleanup(this.client, this.settings.runId).run({ hurry }),
      );
    } finally {
      this.stopRenewing();
      this.client.close();
    }
  }
}
