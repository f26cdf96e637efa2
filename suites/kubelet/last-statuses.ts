// A kubelet works out a pod's status once on stopping its sandbox, and again about a second later. The bug is in the
// first of the two, and a busy kubelet sends only the second. They look alike on a healthy kubelet, unless the pod's
// spec changes while it stops: the first is from the old spec, and the second from the new.
import { condition, eventually, expect, gone, history, isStatus, matches, Pod, type Scene } from 'kube-relapse';

/** On two busy cores most pods show both statuses, so this many in a row that do not is a cluster in trouble. */
const mostPods = 6;

const sandboxIsDown = condition('PodReadyToStartContainers', 'False');

function sinceItHadAnAddress(versions: Pod[]): Pod[] {
  const first = versions.findIndex(({ status }) => status?.podIP);
  return first < 0 ? [] : versions.slice(first);
}

/** The versions in which a pod showed no address after it had shown one. */
export function lapsesIn(versions: Pod[]): Pod[] {
  return sinceItHadAnAddress(versions).filter(({ status }) => !status?.podIP);
}

/** The bug's own shape: the address is missing only as the sandbox goes down, and is back in the last status. */
export function lapsesOnlyOnStopping(versions: Pod[]): boolean {
  return lapsesIn(versions).every((lapse) => matches(lapse, sandboxIsDown)) && Boolean(versions.at(-1)?.status?.podIP);
}

/** Whether the kubelet sent the first of the two statuses. */
export function showsBothStatuses(versions: Pod[]): boolean {
  const images = sinceItHadAnAddress(versions)
    .filter((version) => matches(version, sandboxIsDown))
    .map(({ status }) => status?.containerStatuses?.find(({ name }) => name === 'main')?.image);
  return new Set(images).size > 1;
}

/** Stops one pod after another until one shows both statuses. Resolves to the versions of each. */
export async function stopPodsUntilBothAreSent(scene: Scene): Promise<Pod[][]> {
  const lives: Pod[][] = [];
  while (lives.length < mostPods && !lives.some(showsBothStatuses)) {
    lives.push(await stopAPod(scene, `stopping-${lives.length + 1}`));
  }
  return lives;
}

async function stopAPod({ create, read, cluster }: Scene, name: string): Promise<Pod[]> {
  const pod = await create(Pod, 'stopping', { metadata: { name } });
  const runs = { podIP: expect.any(String), initContainerStatuses: [{ name: 'first', state: { running: {} } }] };
  await eventually(pod, { status: runs });
  const log = read(`the log of ${name}`, async () => (pod.is(gone) ? 'stopping, and gone' : pod.logs('first')));
  await eventually(log, expect.stringContaining('trapped'));

  await pod.delete();
  await eventually(log, expect.stringContaining('stopping'));
  const containers = [{ name: 'main', image: cluster.run.target.images.helper }];
  // A change that comes too late only costs this pod its turn.
  await pod.patch({ spec: { containers } }, { type: 'strategic' }).catch((error: unknown) => {
    if (!isStatus(error, 404)) throw error;
  });

  await eventually(pod, gone);
  return history(pod);
}
