import { ConfigMap, eventually, expect, phase, Pod, type Overrides, type Scene, type Watched } from 'kube-relapse';

export const podReadsFile = 'a pod reads the file';

/** The fixture's one file, as `filesIn` gives it. */
export const valueFile = '/config/value:kept';

/** A line for each file that the pod can read in the folder, with its content. */
export async function filesIn(pod: Watched<Pod>, folder: string = '/config'): Promise<string> {
  return (await pod.exec(['sh', '-c', `grep -sH . ${folder}/* ${folder}/*/* || true`])).trim();
}

export async function podWithConfig(
  { given, create }: Scene,
  overrides?: Overrides<Pod>,
): Promise<{ settings: Watched<ConfigMap>; pod: Watched<Pod> }> {
  const settings = await create(ConfigMap, 'settings');
  const pod = await create(Pod, 'reader', overrides);
  await given(podReadsFile, async () => {
    await eventually(pod, phase('Running'));
    expect(await filesIn(pod)).toBe(valueFile);
    pod.keepNudging();
  });
  return { settings, pod };
}
