import type { Target } from '../cluster/target.ts';
import type { KubeClient } from '../kube/client.ts';
import type { ClusterIdentity } from '../results/schema.ts';
import type { Ledger } from './ledger.ts';

/** What the parent process tells the worker about a run. */
export interface RunSettings {
  runId: string;
  target: Target;
  identity: ClusterIdentity;
  timeoutScale: number;
  /** Whether things that the run did not create may be changed, and real scans started. */
  allowDisruptive: boolean;
  /** Whether our CRDs, reference operators and CSI driver may be installed. */
  referenceOperators: boolean;
}

export interface RunContext extends RunSettings {
  client: KubeClient;
  ledger: Ledger;
}
