import { cp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Engine } from '../../harness/provision/engine/engine.ts';
import { clusterPath, type OwnCluster } from '../../harness/provision/own-clusters.ts';
import { measure, report, type Measurement } from './measure.ts';
import { quickChecks } from './warm.ts';

/** Two restart delays, of 10 and 20 s: the longest wait that a quick rule cannot avoid. */
const imposedSeconds = 30;

/** From a kept cluster, the way to time a bare `kind create cluster` with the same config and node image. */
export async function bareKind(cluster: OwnCluster, scratch: string): Promise<() => Promise<Measurement>> {
  const config = join(scratch, 'kind-config.json');
  await cp(clusterPath(cluster.name, 'patches'), join(scratch, 'patches'), { recursive: true });
  const original = await readFile(clusterPath(cluster.name, 'kind-config.json'), 'utf8');
  await writeFile(config, original.replaceAll(clusterPath(cluster.name), scratch));
  const { env } = await Engine.named(cluster.engine);
  const named = `--name relapse-bench --kubeconfig ${join(scratch, 'kubeconfig')}`;
  return () =>
    measure(
      `${cluster.kind} create cluster ${named} --config ${config} --image ${cluster.target.nodeImage}`,
      [0],
      env,
    ).finally(() => measure(`${cluster.kind} delete cluster ${named}`, [0], env));
}

/** The checks of the five reports that the suite began with. */
const firstReports = [
  'bugzilla#1274239',
  'bugzilla#2151248',
  'bugzilla#1862453',
  'kubernetes#107713',
  'kubernetes#135628',
];

export async function coldStart(runs: number, createBare: () => Promise<Measurement>, out: string): Promise<void> {
  const checks = await quickChecks();
  const first = checks.filter(({ bugs = [] }) => bugs.some(({ id }) => firstReports.includes(id))).map(({ id }) => id);
  console.log(`${checks.length} checks, of which ${first.length} are of the five first reports:`);
  const bare: Measurement[] = [];
  const few: Measurement[] = [];
  const whole: Measurement[] = [];
  for (let run = 1; run <= runs; run += 1) {
    bare.push(await createBare());
    few.push(await measure(`npm start -- ${first.join(' ')} --out ${join(out, `first-${run}`)}`));
    whole.push(await measure(`npm start -- --out ${join(out, `cold-${run}`)}`));
  }
  const floor =
    imposedSeconds +
    report(
      'bare kind create cluster, s',
      bare.map(({ seconds }) => seconds),
    );
  const ofFew = report(
    'the first reports, s',
    few.map(({ seconds }) => seconds),
  );
  const start = report(
    'npm start, s',
    whole.map(({ seconds }) => seconds),
  );
  report(
    'peak memory, MB (npm included)',
    whole.map(({ peakMegabytes }) => peakMegabytes),
  );
  report(
    'cores busy, from the start of kind to the last verdict, %',
    whole.map(({ busyPercent }) => busyPercent(/Start Kubernetes/, /Remove the cluster/)),
  );
  console.log(`the first reports / (kind + ${imposedSeconds} s): ${(ofFew / floor).toFixed(2)}`);
  console.log(`npm start / (kind + ${imposedSeconds} s): ${(start / floor).toFixed(2)}`);
}
