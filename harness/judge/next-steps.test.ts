import { expect, test } from 'vitest';
import { ConfigMap, Deployment, Pod, Secret } from '../kube/kinds.ts';
import { failure } from '../kube/testing/fake-api-server.ts';
import { phase } from '../observe/states.ts';
import { fakeRun, neverHandled, waitingFor } from '../worker/testing/fake-run.ts';
import { eventually } from './eventually.ts';
import { expect as judge } from './expect.ts';
import { never } from './holds.ts';
import { nextSteps } from './next-steps.ts';
import { remedyFor, remedyForDenial } from './roles.ts';
import { staged, type Stage } from './testing/stage.ts';

const stuck =
  (patch: object) =>
  async ({ given, pod }: Stage) => {
    await pod.patch(patch);
    await given('it ends', () => eventually(pod, phase('Succeeded'), { patience: 1000 }));
  };
const unplaced = (why: string) => {
  const message = `0/2 nodes are available: ${why}. preemption: 0/2 nodes are available: 2 Preemption is not helpful.`;
  return stuck({
    status: { conditions: [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message }] },
  });
};
const refused =
  (status: number, message: string) =>
  ({ server, given, create }: Stage) => {
    server.intercept(({ method }) => (method === 'POST' ? failure(status, 'No', message) : undefined));
    return given('settings', () => create(ConfigMap, 'settings'));
  };
const selector = "1 node(s) didn't match Pod's node affinity/selector";
const denial = (verb: string, resource: string, group = '') =>
  `it is forbidden: User "qe" cannot ${verb} resource "${resource}" in API group "${group}"`;

test.each<[keyof typeof nextSteps, (stage: Stage) => Promise<unknown>]>([
  ['noSuchNode', unplaced(`1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }, ${selector}`)],
  ['noSuchNode', unplaced(`1 node(s) had untolerated taint(s), ${selector}`)],
  ['noRoom', unplaced(`1 Insufficient cpu, ${selector}`)],
  ['noRoom', unplaced(`1 node(s) had untolerated taint {node.kubernetes.io/not-ready: }, ${selector}`)],
  ['noSuchImage', stuck(waitingFor('ErrImagePull', 'manifest unknown'))],
  ['failedPull', stuck(waitingFor('ErrImagePull', 'i/o timeout'))],
  ['schedulerDown', stuck({ ...phase('Pending'), spec: { schedulerName: 'default-scheduler' } })],
  ['kubeletDown', stuck({ ...phase('Pending'), spec: { nodeName: 'worker' } })],
  [
    'controllersDown',
    async ({ place }) => {
      const web = await place.create<Deployment>({ ...Deployment, metadata: { name: 'front' }, status: {} });
      await eventually(web, { status: { readyReplicas: 1 } }, { patience: 1000 });
    },
  ],
  ['timeOut', stuck({})],
  ['quota', refused(403, 'exceeded quota: team, requested: configmaps=1')],
  ['admission', refused(400, 'admission webhook "site.example.com" denied the request')],
  ['webhookDown', refused(500, 'failed calling webhook "site.example.com"')],
  ['refusal', refused(422, 'it is invalid')],
  ['unexpectedScene', ({ given }) => given('it is so', () => judge(1).toBe(2))],
  ['mistake', ({ create }) => create(Pod, 'no-such-fixture')],
  ['noJudgement', async () => undefined],
  [
    'componentDown',
    ({ verify, pod }) =>
      verify('it', () => eventually(pod, phase('Failed'), { within: 200, controlAfterwards: neverHandled })),
  ],
  [
    'gap',
    ({ verify, pod, server, passThrough }) => {
      server.loseHistory(() => passThrough(pod, 'Unknown', 'Running'));
      return verify('it', () => never(pod, phase('Unknown')));
    },
  ],
  [
    'interference',
    ({ verify, pod, server }) => (server.store.remove(pod.samples()[0]!), verify('it', () => judge(1).toBe(1))),
  ],
])('the next step is %s', async (cause, body) => {
  const { verdict, reason, remedy, judgements } = await staged(body);
  expect({ verdict, remedy }, reason).toEqual({ verdict: 'inconclusive', remedy: nextSteps[cause].remedy });
  for (const judgement of judgements) expect(judgement.remedy).toBe(remedy);
});

test('a permission that is denied half-way names its role', async () => {
  const { remedy } = await staged(refused(403, denial('impersonate', 'users')));
  expect(remedy).toBe('Grant the role in docs/rbac-sensitive.yaml.');
});

test.each([
  ['secrets', 'Grant the role in docs/rbac-sensitive.yaml.'],
  ['configmaps', 'Grant the role in docs/rbac.yaml.'],
])('a skip for lack of %s names the file that grants it', async (denied, remedy) => {
  const { play } = await fakeRun({ allows: ({ verb, resource }) => verb !== '*' && resource !== denied });
  expect(await play(async () => undefined, { kinds: [Secret] })).toMatchObject({ verdict: 'skipped', remedy });
});

test('verbs, subresources and names decide the role, and what no role grants is said so', async () => {
  const nodes = (verb: string) => ({ verb, resource: 'nodes' });
  expect(await remedyFor([nodes('list'), nodes('create')])).toBe(
    'Grant the roles in docs/rbac.yaml and docs/rbac-sensitive.yaml.',
  );
  expect(await remedyForDenial(denial('update', 'namespaces/finalize'))).toContain('rbac-sensitive.yaml');
  expect(
    await remedyForDenial(`"version" is ${denial('get', 'clusterversions', 'config.openshift.io').slice(6)}`),
  ).toContain('rbac.yaml');
  expect(await remedyFor([{ verb: 'get', group: 'example.com', resource: 'widgets' }])).toBe(
    'Grant a role of your own to get widgets.example.com, which no role in docs/ allows.',
  );
});
