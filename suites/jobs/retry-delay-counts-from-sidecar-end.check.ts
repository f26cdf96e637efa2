import { atLeast, check, eventually, Job, never, Pod, timeouts, type Watched } from 'kube-relapse';
import { sidecars } from '../features.ts';
import { kubernetesIssue } from '../reports.ts';
import { writesPodStatus } from '../workload-status.ts';
import { ownedBy, reportOnPod } from './unscheduled-pods.ts';

const judgement = 'the Job waits with its retry';

function ended(name: string, { metadata }: Job, hoursLater: number): object {
  const finishedAt = new Date(Date.parse(metadata.creationTimestamp ?? '') + hoursLater * 3_600_000).toISOString();
  return { name, state: { terminated: { exitCode: 1, finishedAt } } };
}

export default check(
  {
    id: 'jobs/retry-delay-counts-from-sidecar-end',
    rule: "A Job's retry delay runs from the end of the failed pod's last container, even if that is a sidecar.",
    reports: [kubernetesIssue(124937)],
    seconds: 7,
    needs: [sidecars, writesPodStatus],
    knownBugs: [{ bug: 'kubernetes#124937', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, create, all, shortcut } = scene;
    shortcut("The sidecar's end is dated an hour ahead, so that the delay cannot run out on a slow cluster.");
    const failedOnce = async (name: string, sidecarEnd: number): Promise<Watched<Job>> => {
      const job = await create(Job, 'with-sidecar', { metadata: { name } });
      const ends = {
        containerStatuses: [ended('main', job.latest, -1)],
        initContainerStatuses: [ended('sidecar', job.latest, sidecarEnd)],
      };
      await reportOnPod(scene, job, { phase: 'Failed', ...ends });
      await eventually(job, { status: { failed: 1 } });
      return job;
    };

    const job = await given('a pod fails, and its sidecar ends long after', () => failedOnce('late-sidecar', 1));

    const [pods, retried] = [all(Pod, ownedBy(job)), atLeast<Pod>(2)];
    const control = async (): Promise<Pod[]> =>
      eventually(all(Pod, ownedBy(await failedOnce('prompt-sidecar', -1))), retried);
    await verify(judgement, () => never(pods, retried, { during: timeouts.event, control }), {
      signature: () => pods.latest.length === 2,
    });
  },
);
