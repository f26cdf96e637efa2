import { eventually, matches, stays, type Need, type Pod, type Scene, type Watched } from 'kube-relapse';
import { hasNode, placed, turnedDown } from './idle-pods.ts';
import { postLookout, steadyNodes } from './lookout.ts';
import type { Wakers } from './wakers.ts';

export const isRetried = 'the waiting pod gets a node';

/** Twice the scheduler's longest back-off. A pod that it has overlooked waits five minutes. */
const retryMs = 20_000;

/** A pod that was woken just after its first try is tried again within two seconds, whatever happens next. */
const firstBackOffMs = 3000;

export interface Waiting {
  pod: Watched<Pod>;
  /** Waits until no further try is due. */
  rest(): Promise<void>;
  /** Judges that the scheduler notices that the pod now fits. */
  verifyRetried(): Promise<boolean>;
}

/** Creates a pod that the scheduler is to turn down for this reason, and lets it come to rest. */
export async function waitingPod(
  scene: Scene,
  manifest: Pod,
  reason: RegExp,
  view: Need<Wakers> = steadyNodes,
): Promise<Waiting> {
  const refuseOtherCauses = await postLookout(scene, scene.use(view));
  const pod = await scene.place.create(manifest);
  const rest = (): Promise<void> => stays(pod, turnedDown(/./), { during: firstBackOffMs });
  await eventually(pod, turnedDown(reason));
  await rest();

  // It shows that there is room. It comes afterwards, since its own arrival could wake the pod.
  const placeACopy = (): Promise<unknown> =>
    placed(scene, { ...manifest, metadata: { name: 'copy', labels: pod.latest.metadata.labels } });
  const verifyRetried = (): Promise<boolean> =>
    scene.verify(
      isRetried,
      async () => refuseOtherCauses(await eventually(pod, hasNode, { within: retryMs, controlAfterwards: placeACopy })),
      { signature: ({ value }) => matches(value as Pod, turnedDown(reason)) },
    );
  return { pod, rest, verifyRetried };
}
