import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Pod } from '../../harness/kube/kinds.ts';
import { runLabel } from '../../harness/kube/labels.ts';
import { Recording } from '../../harness/observe/recording.ts';
import { keptCluster, type KeptCluster } from './testing/kept-cluster.ts';
import { run } from './testing/relapse.ts';

let cluster: KeptCluster;
beforeAll(async () => void (cluster = await keptCluster()));
afterAll(() => cluster.untilQuiet());

/** Does this to the first pod that is in this state. */
async function onceAPod(isIt: (pod: Pod) => unknown, deed: (address: any) => Promise<unknown>) {
  const pods = await Recording.start(cluster.client, { kind: Pod });
  onTestFinished(() => pods.stop());
  const stop = pods.onChange(() => {
    const { name, namespace } = pods.current().find(isIt)?.metadata ?? {};
    if (!name) return;
    stop();
    void deed({ kind: Pod, name, namespace });
  });
}

const remove = (address) => cluster.client.delete(address);
const evict = ({ name, namespace, kind }) =>
  cluster.client.post(
    { kind, name, namespace, subresource: 'eviction' },
    { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name, namespace } },
  );
const named = (prefix: string, phase: string) => (pod: Pod) =>
  pod.metadata.name?.startsWith(prefix) && pod.status?.phase === phase;

test('a check whose pod somebody else evicts or deletes is inconclusive, and names the pod', async () => {
  await onceAPod(named('testpod-c1', 'Succeeded'), remove);
  await onceAPod(named('my-pod-', 'Failed'), remove);
  await onceAPod(named('four-', 'Running'), evict);

  const { checks } = await run([
    'conflict-ends-when',
    'retries-are-spaced',
    'deleted-pods-counted',
    '--timeout-scale',
    '0.4',
  ]);

  const spoilt = (reason: RegExp) => ({ verdict: 'inconclusive', reason: expect.stringMatching(reason) });
  expect(checks).toMatchObject({
    'selinux/conflict-ends-when-pod-finishes': spoilt(/Pod\/testpod-c1 was deleted by somebody else/),
    'jobs/retries-are-spaced': spoilt(/Pod\/my-pod-\w+ was deleted by somebody else/),
    'jobs/deleted-pods-counted-during-back-off': spoilt(/Pod\/four-\w+ was evicted \(EvictionByEvictionAPI/),
  });
});

test("a site's policy that refuses a check's write makes it inconclusive, and is quoted", async () => {
  const name = 'site-rules';
  const rule = (operation: string, apiGroup: string, resources: string[]) => ({
    operations: [operation],
    apiGroups: [apiGroup],
    apiVersions: ['*'],
    resources,
  });
  const manifests = JSON.stringify({
    apiVersion: 'v1',
    kind: 'List',
    items: [
      {
        apiVersion: 'admissionregistration.k8s.io/v1',
        kind: 'ValidatingAdmissionPolicy',
        metadata: { name },
        spec: {
          matchConstraints: { resourceRules: [rule('UPDATE', '', ['pods', 'pods/status'])] },
          validations: [{ expression: "request.userInfo.username.startsWith('system:')", message: 'hands off' }],
        },
      },
      {
        apiVersion: 'admissionregistration.k8s.io/v1',
        kind: 'ValidatingAdmissionPolicyBinding',
        metadata: { name },
        spec: {
          policyName: name,
          validationActions: ['Deny'],
          matchResources: { namespaceSelector: { matchExpressions: [{ key: runLabel, operator: 'Exists' }] } },
        },
      },
    ],
  });
  await cluster.kubectl(['apply', '--filename', '-'], manifests);
  onTestFinished(async () => void (await cluster.kubectl(['delete', '--filename', '-'], manifests)));

  const { results, exitCode } = await run(['post-start-sleep', 'patch-into-full', 'old-pod-status']);

  const refused = {
    verdict: 'inconclusive',
    reason: expect.stringMatching(/the policy "site-rules".*hands off.*\.check\.ts:\d+\)/),
  };
  expect(results.checks).toMatchObject([refused, refused, refused]);
  expect(exitCode).toBe(3);
});
