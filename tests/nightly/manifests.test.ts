import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readManifests } from '../../harness/kube/manifests.ts';
import { shapes } from '../../harness/kube/testing/manifest-shapes.ts';
import { keptCluster } from './testing/kept-cluster.ts';
import { scratchFolder } from './testing/relapse.ts';

const pod = (extra = '') => `apiVersion: v1
kind: Pod
metadata: { name: awkward, namespace: default }
spec:
  automountServiceAccountToken: no
  enableServiceLinks: yes
  containers:
    - { name: main, image: busybox, resizePolicy: [{ resourceName: cpu, restartPolicy: NotRequired }] ${extra} }
  volumes:
    - { name: files, configMap: { name: files, defaultMode: 0644 } }
`;

// client-node's own object API renames `from`.
const policy = `apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: awkward, namespace: default }
spec: { podSelector: {}, ingress: [{ from: [{ podSelector: {} }] }] }
`;

async function sendBothWays(text: string) {
  const { client, kubectl } = await keptCluster();
  const file = join(scratchFolder(), 'manifest.yaml');
  writeFileSync(file, `\uFEFF${text.replaceAll('\n', '\r\n')}---\r\n`);
  const [manifest] = await readManifests(file);
  return {
    ours: () => client.create<any>(manifest, { dryRun: true }),
    theirs: async () =>
      JSON.parse(await kubectl(['create', '--dry-run=server', '--output=json', '--filename=-'], text)),
  };
}

test.for([pod(), policy])('the server makes of a manifest what it makes of kubectl sending it (%#)', async (text) => {
  const { ours, theirs } = await sendBothWays(text);
  expect((await ours()).spec).toEqual((await theirs()).spec);
});

test('an unknown field is refused, as it is from kubectl', async () => {
  const { ours, theirs } = await sendBothWays(pod(', fromTheFuture: true'));
  await expect(ours()).rejects.toThrow(/unknown field.*fromTheFuture/);
  await expect(theirs()).rejects.toThrow(/unknown field.*fromTheFuture/);
});

test.for(shapes)('kubectl reads %s as the unit tests say', async ([, content, expected]) => {
  const { kubectl } = await keptCluster();
  const sent = await kubectl(['patch', '--local', '--filename=-', '--type=merge', '--patch={}', '-o=json'], content);
  expect(JSON.parse(`[${sent.replaceAll('\n}\n{', '},{')}]`)).toEqual(expected);
});
