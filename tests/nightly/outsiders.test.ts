import { afterAll, beforeAll, expect, test } from 'vitest';
import { Pod } from '../../harness/kube/kinds.ts';
import { keptCluster, type KeptCluster } from './testing/kept-cluster.ts';
import { run } from './testing/relapse.ts';
import { evict, follow, podPolicy, remove } from './testing/site.ts';

let cluster: KeptCluster;
beforeAll(async () => void (cluster = await keptCluster()));
afterAll(() => cluster.untilQuiet());

/** Does this to the first pod with such a name that is in this phase. */
function onceAPod(prefix: string, phase: string, deed: typeof remove | typeof evict) {
  let done: unknown;
  return follow(cluster, Pod, (pods) => {
    const pod = pods.find(({ metadata, status }) => metadata.name.startsWith(prefix) && status?.phase === phase);
    if (pod) done ??= deed(cluster, pod);
  });
}

const spoilt = (reason: RegExp) => ({ verdict: 'inconclusive', reason: expect.stringMatching(reason) });

test('a check whose pod somebody else evicts or deletes is inconclusive, and names the pod', async () => {
  await onceAPod('testpod-c1', 'Succeeded', remove);
  await onceAPod('my-pod-', 'Failed', remove);
  await onceAPod('four-', 'Running', evict);

  const { checks } = await run([
    'conflict-ends-when',
    'retries-are-spaced',
    'deleted-pods-counted',
    '--timeout-scale',
    '0.4',
    '--no-second-attempt',
  ]);

  expect(checks).toMatchObject({
    'selinux/conflict-ends-when-pod-finishes': spoilt(/Pod\/testpod-c1 was deleted by somebody else/),
    'jobs/retries-are-spaced': spoilt(/Pod\/my-pod-\w+ was deleted by somebody else/),
    'jobs/deleted-pods-counted-during-back-off': spoilt(/Pod\/four-\w+ was evicted \(EvictionByEvictionAPI/),
  });
});

test("a site's policy that refuses a check's write makes it inconclusive, and is quoted", async () => {
  await podPolicy(cluster, 'UPDATE', [
    { expression: "request.userInfo.username.startsWith('system:')", message: 'hands off' },
  ]);

  const { results, exitCode } = await run(['post-start-sleep', 'patch-into-full', 'old-pod-status']);

  const refused = spoilt(/the policy "site-rules".*hands off.*\.check\.ts:\d+\)/);
  expect(results.checks).toMatchObject([refused, refused, refused]);
  expect(exitCode).toBe(3);
});
