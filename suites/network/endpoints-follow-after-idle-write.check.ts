import { check, Endpoints, eventually } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { listsNothing, listsThePod, servedPod } from './served-pod.ts';

const judgement = 'the Endpoints drop the pod';

const noTriggerTime = { metadata: { annotations: { 'endpoints.kubernetes.io/last-change-trigger-time': undefined } } };

export default check(
  {
    id: 'network/endpoints-follow-after-idle-write',
    rule: 'Endpoints keep following their pods after the controller has made a write that changed nothing.',
    reports: [kubernetesIssue(127370)],
    seconds: 6,
    fixtures: ['network/served-pod.yaml'],
    kinds: [Endpoints],
    knownBugs: [{ bug: 'kubernetes#127370', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, controls, shortcut } = scene;
    shortcut(
      'In the report, over 1000 pods make the controller write at every sync. Here a label on the Service does.',
    );
    const control = controls.endpointsController;
    // The controller leaves this label out of one side of its comparison, so it always finds a difference.
    const { pod, service, endpoints } = await servedPod(scene, { 'service.kubernetes.io/headless': '' });
    const resync = async (touched: string): Promise<void> => {
      await control();
      await service.patch({ metadata: { annotations: { touched } } });
      await control();
    };

    await given('the Service is synced with no change to its pods', () => resync('once'));
    await given('the controller writes all the same', () => eventually(endpoints, noTriggerTime));
    await given('it is synced again, with nothing left to change', () => resync('twice'));
    await pod.patch({ metadata: { labels: { app: 'retired' } } });

    await verify(judgement, () => eventually(endpoints, listsNothing, { control }), {
      signature: () => endpoints.is({ ...listsThePod, ...noTriggerTime }),
    });
  },
);
