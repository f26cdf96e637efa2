import {
  atLeast,
  check,
  condition,
  eventually,
  expect,
  history,
  phase,
  Pod,
  stays,
  timeouts,
  type Watched,
} from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';

/** The phases in which the pod showed no address after it had shown one. */
async function lapses(pod: Watched<Pod>): Promise<string[]> {
  const versions = await history(pod);
  const since = versions.slice(versions.findIndex(({ status }) => status?.podIP));
  return since.filter(({ status }) => !status?.podIP).map(({ status }) => `${pod.name} when ${status?.phase}`);
}

export default check(
  {
    id: 'kubelet/finishing-pod-keeps-its-ip',
    rule: 'Once a pod has shown an IP address, every later status shows it too.',
    reports: [kubernetesIssue(125370)],
    seconds: 14,
    knownBugs: [
      {
        breaks: 'no status drops the address',
        component: 'kubelet',
        measured: '1.29.4 || 1.30.3',
        read: '>=1.27.0 <1.29.8 || >=1.30.0 <1.30.4',
      },
    ],
  },
  async ({ given, verify, create, all }) => {
    // The bug is a race, so three pods get a chance at it.
    const pods = await Promise.all(['a', 'b', 'c'].map((name) => create(Pod, 'brief', { metadata: { name } })));
    await given('the pods finish', () => eventually(all(Pod), atLeast<Pod>(3, phase('Succeeded'))));
    await given('each had an address', () =>
      expect(pods.filter(({ seen }) => seen.some(({ status }) => status?.podIP))).toHaveLength(3),
    );
    await given('the kubelet takes their sandboxes down', () =>
      eventually(all(Pod), atLeast<Pod>(3, condition('PodReadyToStartContainers', 'False'))),
    );
    await given('its last updates have had time to arrive', () =>
      stays(all(Pod), atLeast<Pod>(3, phase('Succeeded')), { during: timeouts.statusUpdate }),
    );

    const dropped = (await Promise.all(pods.map(lapses))).flat();

    await verify('no status drops the address', () => expect(dropped).toEqual([]), {
      signature: () => pods.every(({ latest }) => latest.status?.podIP),
    });
  },
);
