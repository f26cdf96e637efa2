import { check, condition, expect } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { contentRemaining, createHeldPod, deleteNamespaceAround, withAHeldPod } from './deletion.ts';

const judgement = 'the namespace says that content remains';

export default check(
  {
    id: 'namespaces/remaining-pod-is-reported',
    rule: 'A namespace whose deletion is held up by a pod says in its conditions that content remains.',
    reports: [kubernetesPull(138209)],
    seconds: 8,
    ...withAHeldPod,
    knownBugs: [{ bug: 'kubernetes#138208', breaks: judgement }],
  },
  async (scene) => {
    const pod = await createHeldPod(scene);

    const namespace = await deleteNamespaceAround(scene, pod);

    const reported = namespace.latest.status?.conditions?.find(({ type }) => type === contentRemaining);
    await scene.verify(
      judgement,
      () =>
        expect(reported, 'NamespaceContentRemaining').toMatchObject({
          status: 'True',
          message: expect.stringContaining('pods'),
        }),
      {
        signature: () => namespace.is(condition(contentRemaining, 'False', { reason: 'ContentRemoved' })),
        judgesDisruption: true,
      },
    );
  },
);
