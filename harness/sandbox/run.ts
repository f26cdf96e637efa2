import { KubeClient } from '../kube/client.ts';
import type { Target } from '../provision/target.ts';
import type { ClusterIdentity } from '../results/schema.ts';
import { Ledger } from './ledger.ts';
import { Platform } from './platform/platform.ts';
import type { PlatformSettings } from './platform/settings.ts';

/** One stay in a cluster, from its lease to its clean-up. All that it creates carries its id. */
export interface Run {
  runId: string;
  target: Target;
  identity: ClusterIdentity;
  timeoutScale: number;
  /** Whether things that the run did not create may be changed, and real scans started. */
  allowDisruptive: boolean;
  /** Whether our CRDs, reference operators and CSI driver may be installed. */
  referenceOperators: boolean;
  platformSettings: PlatformSettings;
  client: KubeClient;
  ledger: Ledger;
  platform: Platform;
  /** Tells the user, in a line of its own. */
  say: (line: string) => void;
}

/** A run in the form that can be sent to the worker. */
export type RunData = Omit<Run, 'client' | 'ledger' | 'platform' | 'say'>;

export function connected(
  data: RunData,
  say: Run['say'],
  client: KubeClient = new KubeClient(data.target.access),
): Run {
  // Written straight to the terminal, it would be wiped by the next frame of the run's progress.
  client.connection.showPrompt = (prompt): void => say(prompt.trimEnd());
  return {
    ...data,
    client,
    ledger: new Ledger(client, data.runId, data.timeoutScale),
    platform: new Platform(data, client, say),
    say,
  };
}

export function dataOf({ client: _client, ledger: _ledger, platform: _platform, say: _say, ...data }: Run): RunData {
  return data;
}
