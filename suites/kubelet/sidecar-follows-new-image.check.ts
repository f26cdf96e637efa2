import { check, condition, eventually, Pod, timeouts } from 'kube-relapse';
import { sidecars } from '../features.ts';
import { kubernetesIssue } from '../reports.ts';
import { container, initContainer, running, statusOf } from './container-states.ts';

const judgement = 'the sidecar runs the new image too';

export default check(
  {
    id: 'kubelet/sidecar-follows-new-image',
    rule: 'A running sidecar is restarted when its image is changed, as any other running container is.',
    reports: [kubernetesIssue(121333)],
    seconds: 24,
    needs: [sidecars],
    knownBugs: [{ bug: 'kubernetes#121333', breaks: judgement }],
  },
  async ({ given, verify, create, cluster }) => {
    const pod = await create(Pod, 'upgraded');
    await given('a pod with a sidecar is ready', () => eventually(pod, condition('Ready')));

    const image = cluster.run.target.images.helper;
    const spec = { initContainers: [{ name: 'sidecar', image }], containers: [{ name: 'main', image }] };
    await pod.patch({ spec }, { type: 'strategic' });

    // The kubelet works out what to restart for the whole pod at once, so the main container is the control.
    const control = (): Promise<Pod> => eventually(pod, container('main', { restartCount: 1, ...running }));
    const changed = await given('the main container runs the new image', control);
    const imageID = statusOf(changed, 'main')?.imageID;
    const upgraded = initContainer('sidecar', { imageID, restartCount: 1, ...running });
    await verify(judgement, () => eventually(pod, upgraded, { within: timeouts.kubelet, control }), {
      signature: () => pod.is(initContainer('sidecar', { restartCount: 0, ...running })),
    });
  },
);
