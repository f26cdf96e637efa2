import { eventually, expect, kubeletRestart, phase, Pod, state, timeouts, type Scene } from 'kube-relapse';
import { container, initContainer, running, statusOf } from '../kubelet/container-states.ts';
import { onNode } from '../nodes.ts';
import { kill, runtimeClient } from './runtime.ts';

export const podStarts = 'the pod starts';
export const initRunsAgain = 'the init container has run again';

/** The init container `prepare` has died, and its next run was created and never started. */
export async function verifyStartsPastUnstartedInit(scene: Scene, name: 'plain' | 'with-sidecar'): Promise<void> {
  const { given, verify, create, use, shortcut, controls } = scene;
  shortcut('Instead of a call to the runtime that fails, the container is created while the kubelet is down.');
  const kubelet = use(kubeletRestart);
  const pod = await create(Pod, name, { spec: onNode(kubelet.node) });
  const before = await given('an init container runs', () => eventually(pod, initContainer('prepare', running)));

  await given('it dies, and its next run is only created', () =>
    kubelet.restart(async () => {
      await use(runtimeClient).createUnstarted(before, 'prepare');
      await kill(kubelet, before, 'prepare');
    }),
  );
  await given('the kubelet has seen that', () =>
    eventually(
      pod,
      state('past its first run', (now: Pod) => (statusOf(now, 'prepare')?.restartCount ?? 0) > 0),
    ),
  );

  const control = controls.kubeletOf(pod);
  await verify(podStarts, () => eventually(pod, container('main', running), { within: timeouts.kubelet, control }), {
    signature: () =>
      pod.is(phase('Pending')) && pod.is(initContainer('prepare', { restartCount: 1, state: { waiting: {} } })),
  });
}

/** The node reboots while the main container runs, or just when its next run has been created. */
export async function verifyInitRunsAfterReboot(scene: Scene, main: 'running' | 'created'): Promise<void> {
  const { given, verify, create, use, shortcut } = scene;
  shortcut("Instead of a reboot, the pod's sandbox and containers are killed while the kubelet is down.");
  const kubelet = use(kubeletRestart);
  const pod = await create(Pod, 'two-steps', { spec: onNode(kubelet.node) });
  const before = await given('a pod runs', () => eventually(pod, container('main', running)));

  await given('its node reboots', () =>
    kubelet.restart(async () => {
      if (main === 'created') await use(runtimeClient).createUnstarted(before, 'main');
      await kill(kubelet, before);
    }),
  );
  const runningAgain = container('main', { restartCount: main === 'created' ? 2 : 1, ...running });
  await given('its main container runs in a new sandbox', () => eventually(pod, runningAgain));
  const log = await given("the init container's runs are counted", () => pod.exec(['cat', '/runs/log'], 'main'));

  const runs = log.match(/prepared/g)?.length ?? 0;
  await verify(initRunsAgain, () => expect(runs, 'its runs').toBeGreaterThanOrEqual(2), {
    // The first of the init containers is started with the sandbox, so only those after it are skipped.
    signature: () =>
      runs === 1 && statusOf(pod.latest, 'sidecar')?.containerID !== statusOf(before, 'sidecar')?.containerID,
  });
}
