import { check, expect, leaveToDisrupt, Pod } from 'kube-relapse';
import { fateOf } from '../answers.ts';
import { getTable } from '../api/raw-reads.ts';
import { kubernetesPull } from '../reports.ts';
import { podStatusWrites } from './access.ts';

const judgement = 'the table lists the pod';
const stray = { name: 'absent', image: 'absent', imageID: '', ready: false, restartCount: 0 };

export default check(
  {
    id: 'pods/table-survives-unknown-init-status',
    rule: 'kubectl get can list a pod whose status names an init container that its spec lacks.',
    reports: [kubernetesPull(124906)],
    seconds: 1,
    // With the bug, nobody can list the pods of all namespaces while this one is there.
    needs: [podStatusWrites, leaveToDisrupt],
    fixtures: ['pods/unscheduled.yaml'],
    knownBugs: [{ bug: 'kubernetes#124906', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, create, cluster, namespace } = scene;
    const pod = await create(Pod, 'unscheduled');
    const listed = async (): Promise<unknown[]> =>
      (await getTable(scene, `/api/v1/namespaces/${namespace}/pods`)).rows.map(({ cells: [name] }) => name);
    await given('the table lists it at first', async () => expect(await listed()).toEqual([pod.name]));

    await given('its status names an absent init container', () =>
      pod.patch({ status: { initContainerStatuses: [stray] } }, { subresource: 'status' }),
    );

    const { outcome, message, reply } = await fateOf(scene, listed, () => cluster.client.get(pod.address));
    await verify(judgement, () => expect(message ?? reply, "the server's answer").toEqual([pod.name]), {
      signature: () => outcome === 'dropped',
    });
    await pod.delete();
  },
);
