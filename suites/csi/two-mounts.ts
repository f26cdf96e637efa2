import { eventually, Pod, state, timeouts, type Scene } from 'kube-relapse';
import { bystanderOf } from '../kubelet/bystander.ts';
import { container, unreported } from '../kubelet/container-states.ts';
import { boundClaim } from './stub-volumes.ts';

export const podStarts = 'the pod runs';

const published = state('published', (made: string[]) => made.includes('NodePublishVolume succeeded'));
const running = state(
  'Running',
  ({ status }: Pod) => status?.phase === 'Running',
  ({ status }) => status?.containerStatuses?.map((one) => one.state),
);

/** Judges a pod that mounts one claim at two paths, through the volumes of these names. */
export async function verifyPodStarts(scene: Scene, volumeNames: [string, string]): Promise<void> {
  const { given, verify, manifest, place, events } = scene;
  const { calls } = await boundClaim(scene);
  const volumes = [...new Set(volumeNames)].map((name) => ({ name, persistentVolumeClaim: { claimName: 'data' } }));
  const volumeMounts = volumeNames.map((name, index) => ({ name, mountPath: `/data-${index}` }));
  const wanted = manifest(Pod, 'user', { spec: { volumes } });
  for (const one of wanted.spec?.containers ?? []) one.volumeMounts = volumeMounts;

  const pod = await place.create(wanted);

  await given('the driver has published the volume', () => eventually(calls, published));
  const control = await bystanderOf(scene, pod);
  await verify(podStarts, () => eventually(pod, running, { within: timeouts.kubelet, control }), {
    // The kubelet is still waiting for the volumes, so it has not turned to the image.
    signature: () =>
      pod.is(container('main', unreported)) &&
      !events(pod).everyMember.some(({ reason = '' }) => /Pull|SandBox/.test(reason)),
  });
}
