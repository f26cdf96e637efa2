import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { keptCluster } from './testing/kept-cluster.ts';
import { run } from './testing/relapse.ts';

test.each([
  ['pods/status-error-when-later-container-fails', /my-pod-container-a +0\/\d +Completed/],
  // Three of the four were deleted, and none is counted as failed.
  ['jobs/deleted-pods-counted-during-back-off', /^status:\n {2}active: 4\n {2}ready: 4\n/m],
])('the repeat.sh of %s shows its bug with kubectl alone', async (id, observation) => {
  const { onNode, nodes, kubectl, target } = await keptCluster();
  const { out, results } = await run([id]);
  const script = readFileSync(join(out, 'evidence', id, 'repeat.sh'), 'utf8');
  expect(script).not.toMatch(new RegExp(`${results.runId}|localhost/|${nodes[0]}|${nodes[1]}`));
  const [, cleanUp] = /^# To clean up: kubectl (.*)/m.exec(script);
  onTestFinished(() => kubectl(cleanUp.split(' ')).then(() => undefined));

  const settings = ['KUBECONFIG=/etc/kubernetes/admin.conf', `IMAGE=${target.images.workload}`];
  const printed = await onNode(nodes[0], ['env', ...settings, 'sh', '-ec', script]);

  expect(printed, script).toMatch(observation);
});
