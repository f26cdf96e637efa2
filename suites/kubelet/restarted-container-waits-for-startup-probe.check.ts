import { check, eventually, expect, history, matches, Pod } from 'kube-relapse';
import { podExec } from '../pods/access.ts';
import { kubernetesIssue } from '../reports.ts';
import { container, running, statusOf } from './container-states.ts';

const judgement = 'the new container waits for its startup probe';
const secondRun = container('main', { restartCount: 1, ...running });

export default check(
  {
    id: 'kubelet/restarted-container-waits-for-startup-probe',
    rule: 'A restarted container does not count as started, nor get liveness probes, until it passes its startup probe.',
    reports: [kubernetesIssue(141155)],
    seconds: 20,
    needs: [podExec],
    knownBugs: [{ bug: 'kubernetes#141155', breaks: judgement }],
  },
  async ({ given, verify, create, read }) => {
    const pod = await create(Pod, 'slow-starter');
    await given('a container starts, fails its liveness probe and is restarted', () => eventually(pod, secondRun));
    const log = read('its probes', () => pod.exec(['cat', '/tmp/probes']));
    const probes = await given('the new one is probed', () =>
      eventually(log, expect.stringMatching(/startup|liveness/)),
    );

    // Either sign alone can be missed: a busy kubelet skips a status, and the startup prober soon corrects it.
    const shownAsStarted = (await history(pod))
      .filter((version) => matches(version, secondRun))
      .map((version) => statusOf(version, 'main')?.started);
    const signs = { probedForLiveness: probes.includes('liveness'), shownAsStarted: shownAsStarted.includes(true) };
    const none = { probedForLiveness: false, shownAsStarted: false };
    await verify(judgement, () => expect(signs, 'the new container').toEqual(none), {
      // It is so from the container's first moment, before any startup probe.
      signature: () => probes.startsWith('liveness') || shownAsStarted[0] === true,
    });
  },
);
