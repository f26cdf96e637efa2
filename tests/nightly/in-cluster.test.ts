// The runner image and the manifests of docs/in-cluster/, used as docs/in-cluster.md says.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { loadAll } from 'js-yaml';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { packagePath } from '../../harness/base/locations.ts';
import { readResults } from '../../harness/output/results-file.ts';
import { saveImage } from '../../harness/provision/images/image-build.ts';
import { keptCluster, type KeptCluster } from './testing/kept-cluster.ts';
import { isOutOfReach, relapse, scratchFolder } from './testing/relapse.ts';

const image = 'localhost/kube-relapse/runner:nightly-test';
const shortCheck = 'api/patch-adds-port-with-other-number';
const minutes = (count: number) => count * 60_000;

let cluster: KeptCluster;
const inNamespace = (...args: string[]) => cluster.kubectl(['--namespace=kube-relapse', ...args]);
const list = (items: unknown[]) => JSON.stringify({ apiVersion: 'v1', kind: 'List', items });
const apply = (...items: unknown[]) => cluster.kubectl(['apply', '--filename=-'], list(items));

function published(file: string) {
  const text = readFileSync(packagePath('docs', file), 'utf8');
  return loadAll(text.replaceAll('registry.example.com/kube-relapse/runner', image));
}

function access() {
  const [namespace, account, binding] = published('in-cluster/account.yaml');
  const name = 'kube-relapse-sensitive';
  const sensitive = { ...binding, metadata: { name }, roleRef: { ...binding.roleRef, name } };
  return [namespace, account, binding, sensitive, ...published('rbac.yaml'), ...published('rbac-sensitive.yaml')];
}

beforeAll(async () => {
  cluster = await keptCluster();
  const { engine, kind, name } = cluster;
  const built = await relapse(['images', '--runner', image, '--engine', engine.name]);
  expect(built.exitCode, built.all).toBe(0);
  const archive = join(scratchFolder(), 'runner.tar');
  await saveImage(engine, [image], archive);
  await execa(kind, ['load', 'image-archive', archive, '--name', name], { env: engine.env });
  await apply(...access());
}, minutes(30));

afterAll(async () => {
  await cluster.kubectl(['delete', '--ignore-not-found', '--filename=-'], list(access()));
  await cluster.engine.run(['rmi', image]);
});

/** Waits for a container of the one pod with this label to end. A pod that cannot start fails the test early, with its status. */
async function ended(selector: string, container: string, timeout: number) {
  const podNow = async () => JSON.parse(await inNamespace('get', 'pods', `--selector=${selector}`, '-o=json')).items[0];
  const stateIn = (pod) => pod?.status.containerStatuses?.find(({ name }) => name === container)?.state ?? {};
  const until = (states: string[], limit: number) =>
    vi.waitFor(
      async () => {
        const pod = await podNow();
        const isThere = states.some((state) => state in stateIn(pod));
        expect(isThere, JSON.stringify(pod?.status) ?? (await inNamespace('get', 'events'))).toBe(true);
        return pod;
      },
      { timeout: limit, interval: 3000 },
    );
  await until(['running', 'terminated'], minutes(4));
  const pod = await until(['terminated'], timeout);
  const log = await inNamespace('logs', pod.metadata.name, `--container=${container}`);
  return { pod, log, exitCode: stateIn(pod).terminated.exitCode };
}

/** Resolves to a copy of /results. */
async function fetched(from: string[], paths: string) {
  const { engine, nodes } = cluster;
  const folder = scratchFolder();
  const kubectl = ['kubectl', '--kubeconfig=/etc/kubernetes/admin.conf', '--namespace=kube-relapse'];
  const tar = ['sh', '-c', `cd / && tar -cf - ${paths}`];
  const args = ['exec', nodes[0], ...kubectl, 'exec', ...from, '--', ...tar];
  const { stdout } = await execa(engine.name, args, { env: engine.env, encoding: 'buffer', stripFinalNewline: false });
  await execa('tar', ['-xf', '-'], { cwd: folder, input: stdout });
  return join(folder, 'results');
}

function deleteAfterwards(...objects: string[]) {
  onTestFinished(async () => {
    await inNamespace('delete', '--ignore-not-found', '--cascade=foreground', ...objects);
  }, minutes(6));
}

test(
  'the Job judges the quick checks as any user, with every consent, and its own pod and node are not disturbed',
  { timeout: minutes(35) },
  async () => {
    const [job] = published('in-cluster/job.yaml');
    const { spec } = job.spec.template;
    Object.assign(spec.securityContext, { runAsUser: 54_321, runAsGroup: 0 });
    spec.containers[0].args.push('--allow-disruptive', '--reference-operators', ...cluster.imageFlags);
    const nodeSpecs = () => cluster.kubectl(['get', 'nodes', ...cluster.nodes, '-o=jsonpath={.items[*].spec}']);
    const before = await nodeSpecs();
    deleteAfterwards('job/kube-relapse');
    await apply(job);

    const { pod, log, exitCode } = await ended('job-name=kube-relapse', 'run', minutes(25));

    expect(exitCode, log).toBe(0);
    expect(log).toContain(`context in-cluster@${pod.spec.nodeName}`);
    expect(pod.status.conditions.map(({ type }) => type)).not.toContain('DisruptionTarget');
    expect(await nodeSpecs()).toBe(before);

    const holder = ['job/kube-relapse', '--container=results'];
    const folder = await fetched(holder, 'results');
    const { checks, leftovers } = await readResults(folder);
    const unjudged = checks.filter(({ verdict }) => !['pass', 'known-bug'].includes(verdict));
    expect(unjudged.filter((check) => !isOutOfReach(check)).map(({ id, reason }) => `${id}: ${reason}`)).toEqual([]);
    expect(unjudged.map(({ id }) => id)).toContain('kubelet-restart/finished-pod-stays-succeeded');
    expect(leftovers).toEqual([]);
    expect(readFileSync(join(folder, 'report.html'), 'utf8')).toContain(shortCheck);

    const { rerun } = checks.find(({ id }) => id === shortCheck)!;
    expect(await inNamespace('exec', ...holder, '--', 'sh', '-c', rerun)).toMatch(new RegExp(`pass +${shortCheck}`));

    await inNamespace('exec', ...holder, '--', 'touch', '/tmp/fetched');
    await inNamespace('wait', 'job/kube-relapse', '--for=condition=Complete', '--timeout=2m');
  },
);

test('a night of the CronJob leaves its results in the claim, where the reader finds them', async () => {
  const [claim, cronJob] = published('in-cluster/cronjob.yaml');
  const [name, path, node] = ['relapse-nightly-test', '/var/relapse-nightly-test', cluster.nodes[1]];
  // A local volume belongs to root, as a new disk does, until the kubelet gives it to the pod's fsGroup.
  const onNode = { key: 'kubernetes.io/hostname', operator: 'In', values: [node] };
  const volume = {
    apiVersion: 'v1',
    kind: 'PersistentVolume',
    metadata: { name },
    spec: {
      accessModes: claim.spec.accessModes,
      capacity: claim.spec.resources.requests,
      local: { path },
      nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [onNode] }] } },
    },
  };
  Object.assign(claim.spec, { storageClassName: '', volumeName: name });
  cronJob.spec.suspend = true;
  cronJob.spec.jobTemplate.spec.template.spec.containers[0].args.push(shortCheck, ...cluster.imageFlags);
  await cluster.onNode(node, ['mkdir', '-p', path]);
  onTestFinished(() => cluster.onNode(node, ['rm', '-rf', path]).then(() => undefined));
  deleteAfterwards('pod/reader', 'job/tonight', 'cronjob/nightly', 'pvc/results', `pv/${name}`);
  await apply(volume, claim, cronJob);

  await inNamespace('create', 'job', 'tonight', '--from=cronjob/nightly');
  const { pod, log, exitCode } = await ended('job-name=tonight', 'run', minutes(5));
  expect(exitCode, log).toBe(0);

  await apply(...published('in-cluster/reader.yaml'));
  await inNamespace('wait', 'pod/reader', '--for=condition=Ready', '--timeout=2m');
  const { checks } = await readResults(join(await fetched(['reader'], 'results/*-*'), pod.metadata.name));
  expect(checks).toMatchObject([{ id: shortCheck, verdict: 'pass' }]);
});

test("the Sonobuoy plugin's container hands its results to a second one, in a pod such as Sonobuoy makes", async () => {
  const [{ spec: container, 'extra-volumes': volumes, 'sonobuoy-config': config }] =
    published('in-cluster/sonobuoy.yaml');
  const shared = '/tmp/sonobuoy/results';
  const collect = `until [ -e ${shared}/done ]; do sleep 1; done; cat "$(cat ${shared}/done)/${config['result-files'][0]}"`;
  const containers = [
    { ...container, args: [shortCheck, ...cluster.imageFlags], env: [{ name: 'SONOBUOY_RESULTS_DIR', value: shared }] },
    // "$$" is how a container's command spells "$".
    { ...container, name: 'sidecar', resources: {}, command: ['sh', '-c', collect.split('$').join('$$')] },
  ];
  deleteAfterwards('pod/plugin');
  await apply({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: 'plugin', namespace: 'kube-relapse', labels: { test: 'plugin' } },
    spec: {
      serviceAccountName: 'runner',
      restartPolicy: 'Never',
      containers,
      volumes: [...volumes, { name: 'results', emptyDir: {} }],
    },
  });

  const { log } = await ended('test=plugin', 'sidecar', minutes(5));

  expect(loadAll(log), log).toMatchObject([{ status: 'passed', items: [{ status: 'passed' }, { name: shortCheck }] }]);
});
