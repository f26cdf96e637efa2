import { expect, test } from 'vitest';
import { podFeature } from '../check/needs.ts';
import { Event, Pod } from '../kube/kinds.ts';
import { failure } from '../kube/testing/fake-api-server.ts';
import { phase } from '../observe/states.ts';
import { fakeRun, handled, waitingFor } from '../worker/testing/fake-run.ts';
import { eventually } from './eventually.ts';
import { judged, outcome, type Stage } from './testing/stage.ts';

const patiently = ({ pod }: Stage) => eventually(pod, phase('Succeeded'), { within: 600_000, control: handled });

function event({ server, namespace }: Stage, fields: object) {
  server.store.put({ ...Event, metadata: { name: 'event', namespace }, involvedObject: { kind: 'Job' }, ...fields });
}

test.each<[string, (stage: Stage) => unknown]>([
  [
    'cannot get the image "missing:1" (ErrImageNeverPull)',
    ({ change, pod }) => change(pod, waitingFor('ErrImageNeverPull')),
  ],
  [
    'cannot get the image "missing:1" (ErrImagePull)',
    ({ change, pod }) => change(pod, waitingFor('ErrImagePull', 'manifest unknown')),
  ],
  [
    'cannot get the image "missing:1" (ImagePullBackOff)',
    (stage) => {
      stage.change(stage.pod, waitingFor('ImagePullBackOff'));
      event(stage, {
        involvedObject: stage.pod.latest.metadata,
        message: 'Failed to pull image "missing:1"',
        count: 2,
      });
    },
  ],
  ['Pod/web ended as Failed', ({ passThrough, pod }) => passThrough(pod, 'Failed')],
  [
    "refuses the check's pods: violates PodSecurity",
    (stage) => event(stage, { reason: 'FailedCreate', message: 'violates PodSecurity' }),
  ],
  [
    "refuses the check's pods: exceeded quota: team",
    (stage) => event(stage, { reason: 'FailedCreate', message: 'exceeded quota: team' }),
  ],
  [
    'cannot finish while "proxy", which the cluster added to it, runs on',
    ({ change, pod }) => {
      const containerStatuses = [
        { name: 'main', state: { terminated: { exitCode: 0 } } },
        { name: 'proxy', state: { running: {} } },
      ];
      change(pod, { spec: { restartPolicy: 'Never' }, status: { containerStatuses } });
    },
  ],
])('a wait stops at once: %s', async (reason, mishap) => {
  const result = await judged((stage) => {
    mishap(stage);
    return patiently(stage);
  });
  expect(result).toMatchObject(outcome('inconclusive', reason));
});

test.each<[string, (stage: Stage) => unknown]>([
  ['one failed pull', ({ change, pod }) => change(pod, waitingFor('ErrImagePull', 'i/o timeout'))],
  [
    'a quota that is not yet counted',
    (stage) => event(stage, { reason: 'FailedCreate', message: 'status unknown for quota: team' }),
  ],
])('a wait outlasts %s', async (_, mishap) => {
  const result = await judged((stage) => {
    mishap(stage);
    setTimeout(() => stage.change(stage.pod, { status: { phase: 'Succeeded', containerStatuses: null } }), 200);
    return patiently(stage);
  });
  expect(result.verdict, result.reason).toBe('pass');
});

test('a scene names the pod that no node takes', async () => {
  const { play } = await fakeRun({ timeoutScale: 0.001 });
  const conditions = [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message: 'untolerated taint' }];
  const result = await play(async ({ create }) =>
    eventually(await create(Pod, 'web', { status: { conditions } }), phase('Running')),
  );
  expect(result).toMatchObject(outcome('inconclusive', 'no node takes the pod web (untolerated taint)'));
});

test.each([
  [
    'admission webhook "site" denied the request: no hooks',
    outcome('inconclusive', 'the webhook "site" refuses a pod with hooks'),
  ],
  ['Pod is invalid: must specify a handler type', outcome('skipped', 'no support for hooks')],
])('a feature whose probe gets "%s"', async (message, expected) => {
  const { play, server } = await fakeRun();
  server.intercept(({ body }) => (body?.spec?.hostname ? failure(422, 'Invalid', message) : undefined));
  expect(await play(handled, { needs: [podFeature('hooks', { hostname: 'a' }, 'Upgrade.')] })).toMatchObject(expected);
});
