import { check, ControllerRevision, eventually, expect, gone, never, StatefulSet, timeouts } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { markAvailable, podAt } from '../workload-pods.ts';
import { writesPodStatus } from '../workload-status.ts';
import { asStoredBy133 } from './old-revisions.ts';

const judgement = 'its pod is not replaced';

export default check(
  {
    id: 'statefulsets/upgrade-does-not-roll-pods',
    rule: 'An unchanged StatefulSet keeps its pods when its revision was stored by an earlier release.',
    reports: [kubernetesIssue(134773)],
    seconds: 9,
    needs: [writesPodStatus],
    fixtures: ['statefulsets/db.yaml'],
    kinds: [ControllerRevision],
    knownBugs: [{ bug: 'kubernetes#134773', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, create, watch, send, shortcut, controls } = scene;
    shortcut('Instead of an upgrade, the revision is put back in its 1.33 form and the StatefulSet is made anew.');
    const window = { during: timeouts.event, control: controls.statefulSetController };
    const set = await create(StatefulSet, 'db');
    const pod = await given('it has a pod', () => podAt(scene, 1));
    await markAvailable(scene, pod);
    const revision = watch(ControllerRevision, pod.latest.metadata.labels?.['controller-revision-hash'] ?? '');
    const stored = await given('it has a revision', () => eventually(revision, { revision: 1 }));
    await given('the revision is as 1.33 would have left it', async () => {
      expect(JSON.stringify(stored.data), 'a template that Go would escape').not.toMatch(/[<>&]/);
      await set.delete({ propagationPolicy: 'Orphan' });
      await eventually(set, gone);
      await revision.delete();
      await send(asStoredBy133(stored));
      // The controller must have it in its cache, or it makes a new one on any release.
      await never(pod, gone, window);
    });

    await create(StatefulSet, 'db');

    await given('the StatefulSet has a pod again', () => eventually(set, { status: { replicas: 1 } }));
    await verify(judgement, () => never(pod, gone, window), {
      signature: () => set.latest.status?.updateRevision !== revision.name,
    });
  },
);
