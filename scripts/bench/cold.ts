import { cp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Engine } from '../../harness/provision/engine/engine.ts';
import { withoutSpareNode, type KindConfig } from '../../harness/provision/kind/config.ts';
import { clusterPath, type OwnCluster } from '../../harness/provision/own-clusters.ts';
import { apiServerRuns, measure, report, type Measurement } from './measure.ts';
import { quickChecks } from './warm.ts';

/** Two restart delays, of 10 and 20 s: the longest wait that a quick rule cannot avoid. */
const imposedSeconds = 30;

export type CreateBare = (fit?: (config: KindConfig) => KindConfig) => Promise<Measurement>;

/** From a kept cluster, the way to time a bare `kind create cluster` with the same config and node image. */
export async function bareKind(cluster: OwnCluster, scratch: string): Promise<CreateBare> {
  const file = join(scratch, 'kind-config.json');
  await cp(clusterPath(cluster.name, 'patches'), join(scratch, 'patches'), { recursive: true });
  const original = await readFile(clusterPath(cluster.name, 'kind-config.json'), 'utf8');
  const config = JSON.parse(original.replaceAll(clusterPath(cluster.name), scratch)) as KindConfig;
  const { env } = await Engine.named(cluster.engine);
  const named = `--name relapse-bench --kubeconfig ${join(scratch, 'kubeconfig')}`;
  return async (fit = (whole) => whole) => {
    await writeFile(file, JSON.stringify(fit(config)));
    const create = `${cluster.kind} create cluster ${named} --config ${file} --image ${cluster.target.nodeImage}`;
    return measure(create, [0], env).finally(() => measure(`${cluster.kind} delete cluster ${named}`, [0], env));
  };
}

/** The checks of the five reports that the suite began with. */
const firstReports = [
  'bugzilla#1274239',
  'bugzilla#2151248',
  'bugzilla#1862453',
  'kubernetes#107713',
  'kubernetes#135628',
];

export async function coldStart(runs: number, createBare: CreateBare, out: string): Promise<void> {
  const checks = await quickChecks();
  const first = checks.filter(({ bugs = [] }) => bugs.some(({ id }) => firstReports.includes(id))).map(({ id }) => id);
  console.log(`${checks.length} checks, of which ${first.length} are of the five first reports:`);
  const rounds: Record<'bareForFew' | 'few' | 'bare' | 'whole', Measurement>[] = [];
  for (let run = 1; run <= runs; run += 1) {
    rounds.push({
      // None of the few uses the spare node, so their cluster has none.
      bareForFew: await createBare(withoutSpareNode),
      few: await measure(`npm start -- ${first.join(' ')} --out ${join(out, `first-${run}`)}`),
      bare: await createBare(),
      whole: await measure(`npm start -- --out ${join(out, `cold-${run}`)}`),
    });
  }
  const medianOf = (title: string, figure: (round: (typeof rounds)[number]) => number): number =>
    report(title, rounds.map(figure));
  const kindForFew = medianOf('bare kind create cluster with no spare node, s', ({ bareForFew }) => bareForFew.seconds);
  const ofFew = medianOf('the first reports, s', ({ few }) => few.seconds);
  const kind = medianOf('bare kind create cluster, s', ({ bare }) => bare.seconds);
  const start = medianOf('npm start, s', ({ whole }) => whole.seconds);
  medianOf('peak memory, MB (npm included)', ({ whole }) => whole.peakMegabytes);
  medianOf("cores busy, from the API server's start to the last verdict, %", ({ whole }) =>
    whole.busyPercent(apiServerRuns, 'Remove the cluster'),
  );
  console.log(
    `the first reports / (kind + ${imposedSeconds} s): ${(ofFew / (kindForFew + imposedSeconds)).toFixed(2)}`,
  );
  console.log(`npm start / (kind + ${imposedSeconds} s): ${(start / (kind + imposedSeconds)).toFixed(2)}`);
}
