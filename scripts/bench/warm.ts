import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isCalled } from '../../harness/bugs/bugs.ts';
import { findChecks, loadChecks } from '../../harness/catalogue/catalogue.ts';
import { sharersOf, type LoadedCheck } from '../../harness/check/check.ts';
import { KubeClient } from '../../harness/kube/client.ts';
import { Namespace } from '../../harness/kube/kinds.ts';
import type { OwnCluster } from '../../harness/provision/own-clusters.ts';
import { measure, report, type Measurement } from './measure.ts';

const relapse = 'node bin/relapse.js run';
/** Far longer than any namespace takes that is not stuck. */
const quietWithinMs = 180_000;

export async function quickChecks(): Promise<LoadedCheck[]> {
  return (await loadChecks(findChecks({ folders: [], builtInChecks: true }))).filter(({ slow }) => !slow);
}

/** So that no run pays for the namespaces of the one before. */
export async function untilQuiet({ target }: OwnCluster): Promise<void> {
  const client = new KubeClient(target.access);
  const deadline = Date.now() + quietWithinMs;
  for (;;) {
    const [ending] = await client.list({ kind: Namespace, fieldSelector: 'status.phase=Terminating' });
    if (!ending) break;
    if (Date.now() > deadline) throw new Error(`The namespace ${ending.metadata.name} is stuck terminating.`);
    await sleep(500);
  }
  client.close();
}

export async function commandsWithNoCluster(runs: number): Promise<void> {
  for (const command of ['list', 'explain 135628', 'advise 1.32.2 1.34.3']) {
    const seconds: number[] = [];
    for (let run = 1; run <= runs; run += 1) seconds.push((await measure(`node bin/relapse.js ${command}`)).seconds);
    report(`${command}, s`, seconds);
  }
}

export async function oneShortCheck(runs: number, out: string): Promise<void> {
  const seconds: number[] = [];
  for (let run = 1; run <= runs; run += 1)
    seconds.push((await measure(`${relapse} suspended-empty --out ${out}/short`)).seconds);
  report('one short check, command to exit, s', seconds);
}

/** `folders` hold kubectl scripts named k8s-NUMBER.sh, each reproducing that Kubernetes report. */
export async function againstScripts(runs: number, cluster: OwnCluster, folders: string[], out: string): Promise<void> {
  const sharing = (await quickChecks()).filter((check) => !sharersOf(check));
  const checksOf = (script: string): LoadedCheck[] => {
    const number = /k8s-(\d+)\.sh$/.exec(script)?.[1];
    return sharing.filter(({ bugs = [] }) => number && bugs.some((bug) => isCalled(bug, number)));
  };
  const scripts = folders
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((script) => checksOf(script).length > 0);
  const ids = [...new Set(scripts.flatMap(checksOf).map(({ id }) => id))];
  const env = { KUBECONFIG: cluster.target.access.kubeconfig, IMAGE: cluster.target.images.workload ?? '' };
  const ours: Measurement[] = [];
  const theirs: Measurement[] = [];
  for (let run = 1; run <= runs; run += 1) {
    await untilQuiet(cluster);
    theirs.push(await measure(`${scripts.map((script) => `bash ${script} &`).join(' ')} wait`, [0], env));
    await untilQuiet(cluster);
    ours.push(await measure(`${relapse} ${ids.join(' ')} --out ${out}/upstream`));
  }
  for (const key of ['seconds', 'cpuSeconds'] as const) {
    const checks = report(
      `${ids.length} checks, ${key}`,
      ours.map((one) => one[key]),
    );
    const baseline = report(
      `${scripts.length} scripts, ${key}`,
      theirs.map((one) => one[key]),
    );
    console.log(`checks / scripts, ${key}: ${(checks / baseline).toFixed(2)}`);
  }
}
