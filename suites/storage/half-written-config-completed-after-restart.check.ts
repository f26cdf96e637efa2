import { check, eventually, kubeletRestart } from 'kube-relapse';
import { onNode } from '../nodes.ts';
import { kubernetesIssue } from '../reports.ts';
import { filesIn, podWithConfig, valueFile } from './config-files.ts';

const judgement = 'the file appears';

export default check(
  {
    id: 'storage/half-written-config-completed-after-restart',
    rule: 'A kubelet that was stopped while writing a ConfigMap volume makes its files visible when it is back.',
    reports: [kubernetesIssue(121472)],
    seconds: 20,
    fixtures: ['storage/config-files.yaml'],
    needs: [kubeletRestart],
    spare: 'node',
    knownBugs: [{ bug: 'kubernetes#121472', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, read, shortcut } = scene;
    const kubelet = scene.use(kubeletRestart);
    const { settings, pod } = await podWithConfig(scene, { spec: onNode(kubelet.node) });

    shortcut("The kubelet's last step, the file's link into ..data, is undone by hand while the kubelet is stopped.");
    const link = `/var/lib/kubelet/pods/${pod.latest.metadata.uid}/volumes/kubernetes.io~configmap/config/value`;
    await kubelet.restart(() => kubelet.run(['rm', link]));

    const otherVolume = read("the pod's other volume", () => filesIn(pod, '/control'));
    const refreshed = (beat: string) => async (): Promise<void> => {
      await settings.patch({ data: { beat } });
      await eventually(otherVolume, `/control/beat:${beat}`);
    };
    await given("the new kubelet refreshes the pod's other volume", refreshed('1'));
    const files = read('the files', () => filesIn(pod));
    await verify(judgement, () => eventually(files, valueFile, { control: refreshed('2') }), {
      signature: () => files.latest === '',
    });
  },
);
