import type { Target } from '../provision/target.ts';
import type { ClusterIdentity } from '../results/schema.ts';
import type { PlatformSettings } from './platform/settings.ts';

/** A run in the form that can be sent to the worker. */
export interface RunData {
  runId: string;
  target: Target;
  identity: ClusterIdentity;
  timeoutScale: number;
  /** Whether things that the run did not create may be changed, and real scans started. */
  allowDisruptive: boolean;
  /** Whether our CRDs, reference operators and CSI driver may be installed. */
  referenceOperators: boolean;
  platformSettings: PlatformSettings;
}
