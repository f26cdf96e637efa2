import { condition, eventually, expect, history, Job, type Scene } from 'kube-relapse';
import { reportOnPod } from './unscheduled-pods.ts';

type Counts = Required<Pick<NonNullable<Job['status']>, 'ready' | 'terminating'>>;

/**
 * Suspends a Job that has one ready pod, and resolves to the counts in the status write that took the pod off `active`.
 * The next write puts them right, so only a watch sees them.
 */
export async function countsOnSuspension(scene: Scene): Promise<Counts> {
  const { given, create } = scene;
  const job = await create(Job, 'preempted');
  const pod = await given('its pod is ready', () =>
    reportOnPod(scene, job, { phase: 'Running', ...condition('Ready').status }),
  );
  await given('the Job counts it', () => eventually(job, { status: { active: 1, ready: 1, terminating: 0 } }));

  await job.patch({ spec: { suspend: true } });

  const deleted = { metadata: { deletionTimestamp: expect.any(String) } };
  await given('the pod is deleted, and lingers', () => eventually(pod, deleted));
  return given('the Job has no active pod', async () => {
    await eventually(job, { status: { active: undefined } });
    const { status } = (await history(job)).find((one) => one.spec?.suspend && !one.status?.active) ?? {};
    expect(status).toBeDefined();
    return { ready: status?.ready ?? 0, terminating: status?.terminating ?? 0 };
  });
}
