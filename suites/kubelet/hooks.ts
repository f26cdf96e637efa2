import { atLeast, eventually, expect, fault, gone, phase, Pod, timeouts } from 'kube-relapse';
import type { Control, Fault, Scene, State, Watched } from 'kube-relapse';
import { bystanderOf } from './bystander.ts';
import { container, running, unreported } from './container-states.ts';

export const podGoes = 'the pod goes';

const hookBegins = 'its postStart hook begins';
const podRuns = 'a pod with a long preStop hook runs';

/** The fixtures' scripts wait for this file. */
const release = (pod: Watched<Pod>): Promise<string> => pod.exec(['touch', '/tmp/released']);

function verifyGoes({ verify }: Scene, pod: Watched<Pod>, stuck: State<Pod>, control: Control): Promise<boolean> {
  return verify(podGoes, () => eventually(pod, gone, { within: timeouts.kubelet, control }), {
    signature: () => pod.is(stuck) && pod.is({ metadata: { finalizers: undefined } }),
  });
}

/** Deletes a pod with a grace period of a second, while its postStart hook runs or once that has ended. */
export async function verifyGoesWithPostStart(scene: Scene, hook: 'running' | 'ended'): Promise<void> {
  const { given, create, events, read } = scene;
  const pod = await create(Pod, 'slow-starter');
  const control = await bystanderOf(scene, pod);
  // The kubelet sends no status and gives no log until the hook has ended.
  await given('its container is started', () => eventually(events(pod, 'Started'), atLeast(1)));
  const files = read('its files', () => pod.exec(['ls', '/tmp']));
  await given(hookBegins, () => eventually(files, expect.stringContaining('hooked')));
  if (hook === 'ended') {
    await release(pod);
    await given('the hook ends', () => eventually(pod, container('main', running)));
  }

  await pod.delete();

  const inHook = container('main', unreported);
  if (!(await verifyGoes(scene, pod, inHook, control)) && pod.is(inHook)) await release(pod);
}

/** Deletes a pod whose container then exits by itself, long before its preStop hook would end. */
export async function verifyGoesWithPreStop(scene: Scene, hook: 'sleep-action' | 'sleep-command'): Promise<void> {
  const { given, create, events, read } = scene;
  const pod = await create(Pod, hook);
  const control = await bystanderOf(scene, pod);
  await given(podRuns, () => eventually(pod, phase('Running')));

  await pod.delete();
  await given('the kubelet begins to stop it', () => eventually(events(pod, 'Killing'), atLeast(1)));
  await release(pod);
  const log = read('its log', async () => (pod.is(gone) ? 'exiting, and gone' : pod.logs()));
  await given('its container exits', () => eventually(log, expect.stringContaining('exiting')));

  await verifyGoes(scene, pod, phase('Running'), control);
}

function heldByFinalizer(name: string, after: string): Fault {
  return fault({
    name: 'a finalizer holds the pod',
    breaks: podGoes,
    shows: /example\.com\/hold/,
    after,
    inject: ({ watch }) => watch(Pod, name).patch({ metadata: { finalizers: ['example.com/hold'] } }),
  });
}

export const heldInPostStart = heldByFinalizer('slow-starter', hookBegins);
export const heldInPreStop = heldByFinalizer('sleep-action', podRuns);
