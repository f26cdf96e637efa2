import { rmSync } from 'node:fs';
import { keptClusters } from '../../../harness/provision/own-clusters.ts';
import { relapse, scratchFolder } from './relapse.ts';

/** Leaves a developer's own kept cluster, and removes one that the tests started. */
export default function setUp() {
  const hadOne = keptClusters().length > 0;
  const scratch = (process.env.RELAPSE_TEST_SCRATCH = scratchFolder());
  return async () => {
    if (!hadOne) await relapse(['cluster', 'down']);
    rmSync(scratch, { recursive: true, force: true });
  };
}
