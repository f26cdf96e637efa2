// Takes the measures in docs/performance.md.
import { join } from 'node:path';
import { Argument, program } from 'commander';
import { wholeNumber } from '../harness/commands/flags.ts';
import { withScratchFolder } from '../harness/provision/images/image-build.ts';
import { keptClusters } from '../harness/provision/own-clusters.ts';
import { bareKind, coldStart } from './bench/cold.ts';
import { growthWithCopies } from './bench/copies.ts';
import { measure } from './bench/measure.ts';
import { scanManyPods } from './bench/scan.ts';
import { steadiness } from './bench/steady.ts';
import { againstScripts, commandsWithNoCluster, oneShortCheck } from './bench/warm.ts';

const measures = ['scan', 'commands', 'short', 'scripts', 'copies', 'cold', 'steady'];
const out = join('relapse-results', 'bench');

await program
  .name('npm run bench --')
  .addArgument(new Argument('[measure...]').choices(measures).default(measures))
  .option('--runs <count>', 'runs to take the median of', wholeNumber, 5)
  .option('--scripts <folder...>', 'kubectl scripts to compare with, named k8s-NUMBER.sh')
  .description('It uses the kept cluster, or starts one, and removes it at the end.')
  .action((wanted: string[], { runs, scripts }: { runs: number; scripts?: string[] }) =>
    withScratchFolder(async (scratch) => {
      if (wanted.includes('scan')) await scanManyPods(runs, scratch);
      if (wanted.includes('commands')) await commandsWithNoCluster(runs);
      if (wanted.every((one) => ['scan', 'commands'].includes(one))) return;
      await measure('node bin/relapse.js cluster up');
      const [cluster] = keptClusters();
      if (!cluster) throw new Error('No cluster was kept.');
      const createBare = await bareKind(cluster, scratch);
      try {
        if (wanted.includes('short')) await oneShortCheck(runs, out);
        if (wanted.includes('scripts') && scripts) await againstScripts(runs, cluster, scripts, out);
        if (wanted.includes('copies')) await growthWithCopies(cluster, scratch, out);
      } finally {
        await measure('node bin/relapse.js cluster down');
      }
      if (wanted.includes('cold')) await coldStart(runs, createBare, out);
      if (wanted.includes('steady')) await steadiness(runs, out);
    }),
  )
  .parseAsync();
