import { check, Endpoints, eventually, stubWebhook } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { controllerWorkers, flipSelectors, racesWanted } from './selector-flips.ts';
import { listsNothing, listsThePod, servedPod } from './served-pod.ts';

const judgement = 'the Endpoints list the pod again';

export default check(
  {
    id: 'network/endpoints-follow-quick-flip',
    rule: 'Endpoints list a pod that left its Service and came back while the controller was writing that.',
    reports: [kubernetesIssue(125638)],
    seconds: 45,
    fixtures: ['network/served-pod.yaml'],
    kinds: [Endpoints],
    needs: [stubWebhook],
    exclusive: [controllerWorkers],
    knownBugs: [{ bug: 'kubernetes#125638', breaks: judgement, race: true }],
  },
  async (scene) => {
    const { given, verify, controls, shortcut } = scene;
    shortcut("The Service's selector flips in place of the pod's readiness, which only its kubelet may set.");
    await servedPod(scene);

    const { races, endpoints } = await given('the pod leaves and comes back, many times', () => flipSelectors(scene));

    const control = controls.endpointsController;
    await given('the controller has caught up', control);
    await verify(judgement, () => Promise.all(endpoints.map((one) => eventually(one, listsThePod, { control }))), {
      signature: () => endpoints.some((one) => one.is(listsNothing)),
      raceWasRun: () => races >= racesWanted,
    });
  },
);
