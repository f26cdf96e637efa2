import { describe, expect, test } from 'vitest';
import { usableNodes } from '../../check/needs.ts';
import { expect as judge } from '../../judge/expect.ts';
import { CronJob, Node, Pod, Secret } from '../../kube/kinds.ts';
import { failure } from '../../kube/testing/fake-api-server.ts';
import { fakeRun } from '../../worker/testing/fake-run.ts';
import { changesTo } from './changes.ts';

type Run = Awaited<ReturnType<typeof fakeRun>>;

const pod = (spec: object = {}, container: object = {}) => ({
  ...Pod,
  metadata: { name: 'web' },
  spec: { containers: [{ name: 'main', image: 'busybox', ...container }], ...spec },
});

/** The manifest as the server got it. */
async function sent({ play }: Run, manifest: any = pod(), metadata = {}) {
  let reply: any;
  const { reason } = await play(async ({ send }) => (reply = await send(manifest)), metadata);
  expect(reply, reason).toBeDefined();
  return reply;
}

function addNodes({ server }: Run, ...nodes: { os?: string; arch?: string; taints?: object[] }[]) {
  for (const [index, { os = 'linux', arch = 'amd64', taints }] of nodes.entries()) {
    const labels = { 'kubernetes.io/os': os, 'kubernetes.io/arch': arch };
    const status = { conditions: [{ type: 'Ready', status: 'True' }] };
    server.store.put({ ...Node, metadata: { name: `node-${index}`, labels }, spec: { taints }, status });
  }
}

function refusePods({ server }: Run, message: string, unless: (pod: any) => unknown = () => false) {
  server.intercept(({ method, body }) =>
    method === 'POST' && body.kind === 'Pod' && !unless(body) ? failure(403, 'Forbidden', message) : undefined,
  );
}

const denial = 'admission webhook "validate.kyverno.svc" denied the request: limits are required';

describe('a pod', () => {
  test('gets the restricted context and the opt-outs, and on a plain cluster nothing else', async () => {
    const { metadata, spec } = await sent(await fakeRun());
    expect(metadata).toMatchObject({
      labels: { 'app.kubernetes.io/name': 'kube-relapse', 'sidecar.istio.io/inject': 'false' },
      annotations: { 'linkerd.io/inject': 'disabled', 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false' },
    });
    expect(spec).toEqual({
      automountServiceAccountToken: false,
      securityContext: { runAsNonRoot: true, runAsUser: 65534, seccompProfile: { type: 'RuntimeDefault' } },
      containers: [
        {
          name: 'main',
          image: expect.stringContaining('busybox:'),
          securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
        },
      ],
    });
  });

  test('keeps every field that its fixture sets', async () => {
    const pods = {
      nodeSelector: { pool: 'a' },
      labels: { team: 'a' },
      resources: { requests: { cpu: '10m', memory: '1Mi' }, limits: { cpu: '200m' } },
    };
    const own = pod(
      { nodeSelector: { pool: 'b' }, securityContext: { runAsNonRoot: true } },
      { resources: { requests: { cpu: '1' }, limits: { memory: '1Gi' } } },
    );
    const { metadata, spec } = await sent(await fakeRun({ platform: { pods } }), {
      ...own,
      metadata: { name: 'web', labels: { team: 'b' } },
    });
    expect([
      metadata.labels.team,
      spec.nodeSelector,
      spec.securityContext.runAsUser,
      spec.automountServiceAccountToken,
    ]).toEqual(['b', { pool: 'b' }, undefined, undefined]);
    expect(spec.containers[0].resources).toEqual({ requests: { cpu: '1' }, limits: { cpu: '1', memory: '1Gi' } });
  });

  test('is left without what the check says must stay unset, or the config takes away', async () => {
    const run = await fakeRun({
      platform: { pods: { resources: { limits: { cpu: 1 } }, labels: { 'sidecar.istio.io/inject': null } } },
    });
    const { metadata, spec } = await sent(run, pod(), { leaveUnset: ['resources', 'securityContext'] });
    expect([spec.securityContext, spec.containers[0].resources, metadata.labels['sidecar.istio.io/inject']]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });

  test("is fitted inside a CronJob, with the config's tolerations and a copy of its pull secret", async () => {
    const tolerations = [{ key: 'pool', operator: 'Exists' as const }];
    const run = await fakeRun({
      platform: { pods: { tolerations, pullSecrets: ['site/mirror'] }, namespaces: { labels: { team: 'qe' } } },
    });
    run.server.store.put({
      ...Secret,
      metadata: { name: 'mirror', namespace: 'site' },
      type: 'kubernetes.io/dockerconfigjson',
      data: { key: 'e30=' },
    });

    const cronJob = await sent(run, {
      ...CronJob,
      metadata: { name: 'web' },
      spec: { jobTemplate: { spec: { template: { spec: pod().spec } } } },
    });

    expect(cronJob.spec.jobTemplate.spec.template.spec).toMatchObject({
      tolerations,
      imagePullSecrets: [{ name: 'mirror' }],
    });
    const created = run.server.store.history.flatMap(({ before, after }) => (before ? [] : [after]));
    expect(created.slice(1, 3)).toMatchObject([
      { kind: 'Namespace', metadata: { labels: { team: 'qe' } } },
      { kind: 'Secret', metadata: { name: 'mirror', namespace: cronJob.metadata.namespace }, data: { key: 'e30=' } },
    ]);
  });

  test.each([
    ['restricted', 'restricted-v2'],
    ['baseline', 'privileged'],
  ])(
    'on OpenShift at the %s level requires the SCC %s, in a namespace with no default node selector',
    async (podSecurity, scc) => {
      const run = await fakeRun({ identity: { openshift: '4.19.0' } });
      const { metadata, spec } = await sent(run, pod(), { podSecurity });
      expect([metadata.annotations['openshift.io/required-scc'], spec.securityContext?.runAsUser]).toEqual([
        scc,
        undefined,
      ]);
      expect(run.server.store.history[0]?.after?.metadata.annotations).toEqual({ 'openshift.io/node-selector': '' });
    },
  );
});

describe('nodes', () => {
  const taints = [{ key: 'pool', value: 'qe', effect: 'NoSchedule' }];

  test.each([
    [[{}, {}], undefined],
    [[{}, { os: 'windows' }], { 'kubernetes.io/os': 'linux' }],
    [[{}, { arch: 'arm64' }, { arch: 'arm64' }], { 'kubernetes.io/arch': 'arm64' }],
  ])('%j give the selector %j', async (nodes, selector) => {
    const run = await fakeRun();
    addNodes(run, ...nodes);
    expect((await sent(run)).spec.nodeSelector).toEqual(selector);
  });

  test('are all seen, and a tainted one is usable if the config tolerates it', async () => {
    const nodes = [
      ...Array(60).fill({ taints: [{ key: 'gpu', effect: 'NoSchedule' }] }),
      { taints },
      { os: 'windows' },
    ];
    const [plain, tolerant] = [
      await fakeRun(),
      await fakeRun({ platform: { pods: { tolerations: [{ key: 'pool', value: 'qe' }] } } }),
    ];
    for (const run of [plain, tolerant]) addNodes(run, ...nodes);

    await expect(plain.cluster.find(usableNodes)).rejects.toThrow(
      'no node takes pods (tainted gpu, tainted pool, not Linux)',
    );
    expect(await tolerant.cluster.find(usableNodes)).toMatchObject([{ metadata: { name: 'node-60' } }]);
    expect(tolerant.server.requests.find(({ path }) => path === '/api/v1/nodes')?.query.get('limit')).toBe('500');
  });
});

describe('the canary', () => {
  test('finds that limits are demanded, and then every pod has them', async () => {
    const run = await fakeRun();
    refusePods(run, denial, ({ spec }) => spec.containers[0].resources?.limits);
    expect((await sent(run)).spec.containers[0].resources).toEqual({
      requests: { cpu: '10m', memory: '16Mi' },
      limits: { cpu: '200m', memory: '128Mi' },
    });
    expect(run.said).toEqual([]);
  });

  test("reports a refusal once, in the refuser's words", async () => {
    const run = await fakeRun();
    refusePods(run, denial);
    const body = async ({ create, verify }) => {
      await create(Pod, 'web');
      await verify('it', () => judge(1).toBe(1));
    };
    const results = await Promise.all([run.play(body), run.play(body)]);
    expect(results.map(({ verdict }) => verdict)).toEqual(['inconclusive', 'inconclusive']);
    expect(run.said).toEqual([expect.stringContaining(denial)]);
  });

  test('says what admission did to it', () => {
    const admitted = pod(
      { initContainers: [{ name: 'proxy', restartPolicy: 'Always' }], nodeSelector: { pool: 'a' } },
      { image: 'mirror/busybox' },
    );
    expect(changesTo({ sent: pod(), admitted })).toEqual([
      'adds the native sidecars proxy',
      'adds the node selector pool=a',
      'changes the image to mirror/busybox',
    ]);
  });
});

test('on GKE no pod asks to be spared from scale-down, which would buy it a node', async () => {
  const { cluster } = await fakeRun({ identity: { version: 'v1.35.2-gke.1100' } });
  const pod = { ...Pod, metadata: { name: 'web' }, spec: { containers: [{ name: 'main', image: 'busybox' }] } };
  const { annotations } = (await cluster.run.platform.fit<Pod>(pod, { podSecurity: 'restricted' })).metadata;
  expect(annotations).toHaveProperty(['linkerd.io/inject']);
  expect(annotations).not.toHaveProperty(['cluster-autoscaler.kubernetes.io/safe-to-evict']);
});
