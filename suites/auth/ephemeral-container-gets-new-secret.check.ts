import { check, eventually, expect, matches, phase, Pod, Secret, type Pattern } from 'kube-relapse';
import { leaveTo } from '../permissions.ts';
import { kubernetesIssue } from '../reports.ts';

const debuggerIs = (state: object): Pattern<Pod> => ({
  status: { ephemeralContainerStatuses: [{ name: 'debugger', state }] },
});
const deniedItsSecret = debuggerIs({
  waiting: { reason: 'CreateContainerConfigError', message: expect.stringContaining('secret') },
});

export default check(
  {
    id: 'auth/ephemeral-container-gets-new-secret',
    rule: 'An ephemeral container can use a Secret that its pod did not use before.',
    reports: [kubernetesIssue(114984)],
    seconds: 8,
    needs: [leaveTo('patch', 'pods/ephemeralcontainers')],
    knownBugs: [{ bug: 'kubernetes#114984', breaks: 'the ephemeral container runs' }],
  },
  async ({ given, verify, create, controls }) => {
    const secret = await create(Secret, 'debugging');
    const pod = await create(Pod, 'app');
    const { spec } = await given('a pod runs without the Secret', () => eventually(pod, phase('Running')));
    const main = spec?.containers.find(({ name }) => name === 'main');
    const { image, imagePullPolicy, command, securityContext } = main ?? {};
    const envFrom = [{ secretRef: { name: secret.name } }];
    const ephemeralContainers = [{ name: 'debugger', image, imagePullPolicy, command, securityContext, envFrom }];

    await pod.patch({ spec: { ephemeralContainers } }, { subresource: 'ephemeralcontainers' });

    pod.keepNudging();
    await verify(
      'the ephemeral container runs',
      () => eventually(pod, debuggerIs({ running: {} }), { within: 60_000, control: controls.kubeletOf(pod) }),
      { signature: () => matches(pod.latest, deniedItsSecret) },
    );
  },
);
