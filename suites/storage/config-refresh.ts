import { eventually, expect, type Scene } from 'kube-relapse';
import { filesIn, podWithConfig, valueFile } from './config-files.ts';

export const fileIsKept = 'the pod still reads the file';

/** Adds a key to a running pod's ConfigMap, and judges the old file once the kubelet has tried to write the new one. */
export async function verifyFileOutlastsRefresh(scene: Scene, key: 'beside' | 'beneath'): Promise<void> {
  const { given, verify, read, events } = scene;
  const { settings, pod } = await podWithConfig(scene);

  await settings.patch({ data: { [key]: 'added' } });

  const failures = events(pod, 'FailedMount');
  const refresh = read('the refresh', async () => {
    if (failures.everyMember.some(({ message = '' }) => /(is|not) a directory/.test(message))) return 'failed';
    return (await filesIn(pod)).includes(':added') ? 'done' : 'awaited';
  });
  const outcome = await given('the kubelet has tried to refresh the volume', () =>
    eventually(refresh, expect.stringMatching(/failed|done/)),
  );
  const files = await filesIn(pod);
  await verify(fileIsKept, () => expect(files, 'the files in the volume').toContain(valueFile), {
    signature: () => outcome === 'failed' && files === '',
  });
}
