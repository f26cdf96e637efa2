import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Pod } from '../../harness/kube/kinds.ts';
import { keptCluster, type KeptCluster } from './testing/kept-cluster.ts';
import { isOutOfReach, onAPlainCluster, relapse, run, scratchFolder } from './testing/relapse.ts';
import * as site from './testing/site.ts';

let cluster: KeptCluster;
let asExisting: string[];
beforeAll(async () => {
  cluster = await keptCluster();
  asExisting = [...cluster.asExisting, '--reference-operators', '--allow-disruptive'];
});
afterEach(() => cluster.untilQuiet());

/** The checks whose verdict is not that of a plain cluster, none of which may have been judged. */
function spoiltIn(results) {
  const checks = results.checks.filter((check) => !isOutOfReach(check));
  const spoilt = checks.filter(({ id, verdict }) => verdict !== onAPlainCluster(id));
  const lines = spoilt.map(({ id, verdict, reason }) => `${verdict} ${id}: ${reason}`);
  process.stdout.write(
    `${checks.length - spoilt.length} of ${checks.length} as on a plain cluster\n${lines.map((line) => `  ${line}\n`).join('')}`,
  );
  expect(lines.filter((line) => !/^(inconclusive|skipped)/.test(line))).toEqual([]);
  return spoilt;
}

test('under a mesh, a policy, quotas, a taint and a Windows node at once, nine checks in ten keep their verdict', async () => {
  await site.injectSidecar(cluster, 'native');
  await site.podPolicy(cluster, 'CREATE', [
    {
      expression:
        "(object.spec.containers + object.spec.?initContainers.orValue([])).all(c, c.?resources.?limits['memory'].hasValue())",
      message: 'every container needs limits',
    },
    {
      expression: "['team', 'app.kubernetes.io/name'].all(key, object.metadata.?labels[key].hasValue())",
      message: 'pods need a team and a name',
    },
  ]);
  await site.quotaInEveryNamespace(cluster);
  await site.taintWorker(cluster, 'pool=tests:NoSchedule');
  await site.addWindowsNode(cluster);
  const config = join(scratchFolder(), 'relapse.config.yaml');
  writeFileSync(
    config,
    'platform:\n  pods:\n    labels: { team: qe }\n    tolerations: [{ key: pool, operator: Exists }]\n',
  );

  const unconfigured = await run(['pods/', '--no-second-attempt', ...asExisting]);
  const doctor = await relapse(['doctor', ...asExisting, '--config', config]);
  const { results } = await run([...asExisting, '--config', config]);

  expect(unconfigured.output.match(/refuses even the plainest pod: .*pods need a team/g)).toHaveLength(1);
  expect(new Set(Object.values(unconfigured.verdicts))).toEqual(new Set(['inconclusive']));
  expect(doctor.all).toMatch(/canary pod +ready +adds the native sidecars a-proxy; pods get requests and limits/);
  expect(spoiltIn(results).length).toBeLessThanOrEqual(results.checks.length / 10);
  expect(results.leftovers).toEqual([]);
});

test('with a sidecar that never exits, the checks that need a finished pod are inconclusive at once, and name it', async () => {
  await site.injectSidecar(cluster, 'plain');

  const { results } = await run([...asExisting, '--no-second-attempt']);

  const spoiltChecks = spoiltIn(results);
  const [skipped, spoilt] = ['skipped', 'inconclusive'].map((wanted) =>
    spoiltChecks.filter(({ verdict }) => verdict === wanted),
  );
  // The sidecar's own requests change a pod's QoS class.
  expect(skipped.filter(({ reason }) => !/gives every pod requests|Burstable/.test(reason))).toEqual([]);
  expect(spoilt.map(({ id }) => id)).toEqual(
    expect.arrayContaining(['jobs/retries-are-spaced', 'quota/completed-pod-not-counted']),
  );
  // kubernetes#134338 holds this pod for two minutes. If it goes in the scheduler's quiet turn, a second attempt is due.
  const bySidecar = spoilt.filter(({ reason }) => !reason.includes('/sleep-action left its node meanwhile'));
  // Far less than the two minutes that a scene is given.
  expect(bySidecar.filter(({ reason, durationMs }) => !reason.includes('"a-proxy"') || durationMs > 90_000)).toEqual(
    [],
  );
});

test.each([1, 2, 3, 4, 5])(
  'with pods evicted and finished pods deleted at random moments, no verdict is false (seed %i)',
  async (seed) => {
    const draws = fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: 4000 });
    let pods: Pod[] = [];
    await site.follow(
      cluster,
      Pod,
      (all) =>
        (pods = all.filter(({ metadata }) => /^relapse-\w+-/.test(metadata.namespace) && !metadata.deletionTimestamp)),
    );
    let blows = 0;
    const strike = () => {
      const pod = pods[draws.pop()! % pods.length];
      if (!pod || draws.pop()! % 4 > 0) return;
      blows += 1;
      (['Succeeded', 'Failed'].includes(pod.status?.phase ?? '') ? site.remove : site.evict)(cluster, pod).catch(
        () => undefined,
      );
    };
    const timer = setInterval(strike, 500);
    onTestFinished(() => clearInterval(timer));

    // As our own cluster, so that the checks which restart a component run too.
    const { results } = await run(['--timeout-scale', '0.5', '--no-second-attempt']);

    expect(spoiltIn(results).length).toBeGreaterThan(0);
    expect(blows).toBeGreaterThan(10);
  },
);
