import type { LoadedConfig } from '../catalogue/config.ts';
import type { EngineName } from '../provision/engine/engine.ts';
import type { ImageSourceChoice } from '../provision/images/image-source.ts';
import type { ImageTable } from '../provision/images/images.ts';
import type { Shard } from '../results/shards.ts';

/** The flags that say what kind's nodes run. At most one is set. */
export type BuildOptions = Pick<RunOptions, 'kubernetes' | 'nodeImage' | 'kubernetesBinaries' | 'microshiftBinaries'>;

/** All of those keys, so that spread over other options, it replaces their build. */
export function buildOf({ kubernetes, nodeImage, kubernetesBinaries, microshiftBinaries }: BuildOptions): BuildOptions {
  return { kubernetes, nodeImage, kubernetesBinaries, microshiftBinaries };
}

/** The flags of a command that runs checks, under the names that they have on the command line. */
export interface RunOptions {
  config: LoadedConfig;
  out: string;

  kubeconfig?: string;
  context?: string;
  inCluster?: boolean;
  kubernetes?: string;
  nodeImage?: string;
  kubernetesBinaries?: string;
  microshiftBinaries?: string;
  engine?: EngineName;
  imageSource?: ImageSourceChoice;
  image?: ImageTable;
  registry?: string;
  keep?: boolean;

  allowDisruptive?: boolean;
  referenceOperators?: boolean;
  timeoutScale?: number;
  parallel?: number;
  secondAttempt?: boolean;

  slow?: boolean;
  exclude?: string[];
  repeat?: number;
  shard?: Shard;
  /** The checks were chosen from the results in `out`. */
  failed?: boolean;
}
