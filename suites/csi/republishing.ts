import { eventually, expect, state, type Pod, type Scene, type Watched } from 'kube-relapse';
import { boundClaim, runningPod } from './stub-volumes.ts';

export const hasItsFile = 'the pod sees the file that the driver wrote';
export const hadItsFile = 'the pod sees the first certificate';

const seed = 'certificate';
const published = 'NodePublishVolume succeeded';

/** Listing a directory that was deleted is an error to some versions of ls. */
async function filesIn(pod: Watched<Pod>): Promise<string> {
  return (await pod.exec(['sh', '-c', 'ls /data || true'])).trim();
}

export interface Republished {
  pod: Watched<Pod>;
  /** The calls that the driver got after the command. */
  since: string[];
}

/**
 * A running pod whose volume has been published again after a command in it. The driver writes its certificate into
 * an empty volume, and takes it away and fails if it finds a file named "fail".
 */
export async function republishedAfter(scene: Scene, command: string[]): Promise<Republished> {
  const { calls } = await boundClaim(scene, { driver: 'republishing', attributes: { seed, failOn: 'fail' } });
  const pod = await runningPod(scene);
  await scene.given(hadItsFile, async () => expect(await filesIn(pod)).toBe(seed));
  const first = (await calls.now()).length;

  await pod.exec(command);

  const before = (await calls.now()).length;
  pod.keepNudging();
  // The first may have begun before the command.
  const twiceMore = state(
    'published twice more',
    (made: string[]) => made.slice(before).filter((call) => call === published).length >= 2,
  );
  const made = await scene.given('the volume is published again', () => eventually(calls, twiceMore));
  return { pod, since: made.slice(first) };
}

export async function verifyFileIsBack({ verify }: Scene, { pod, since }: Republished): Promise<void> {
  const files = await filesIn(pod);
  await verify(hasItsFile, () => expect(files, 'the files in the volume').toBe(seed), {
    signature: () => files === '' && since.includes('NodePublishVolume failed'),
  });
}
