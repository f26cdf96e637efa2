import { KubeClient } from '../kube/client.ts';
import type { Target } from '../provision/target.ts';
import type { ClusterIdentity } from '../results/schema.ts';
import { Ledger } from './ledger.ts';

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
  client: KubeClient;
  ledger: Ledger;
}

/** A run in the form that can be sent to the worker. */
export type RunData = Omit<Run, 'client' | 'ledger'>;

export function connected(data: RunData, client: KubeClient = new KubeClient(data.target.access)): Run {
  return { ...data, client, ledger: new Ledger(client, data.runId) };
}

export function dataOf({ client: _client, ledger: _ledger, ...data }: Run): RunData {
  return data;
}
