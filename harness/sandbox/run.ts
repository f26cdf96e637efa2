import { KubeClient } from '../kube/client.ts';
import { Ledger } from './ledger.ts';
import { Platform } from './platform/platform.ts';
import type { RunData } from './run-data.ts';

/** One stay in a cluster, from its lease to its clean-up. All that it creates carries its id. */
export interface Run extends RunData {
  client: KubeClient;
  ledger: Ledger;
  platform: Platform;
  /** Tells the user, in a line of its own. */
  say: (line: string) => void;
}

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
