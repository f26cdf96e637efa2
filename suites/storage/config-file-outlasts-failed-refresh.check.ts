import { check, ConfigMap, eventually, fault, Pod } from 'kube-relapse';
import { podExec } from '../pods/access.ts';
import { kubernetesIssue } from '../reports.ts';
import { filesIn, podReadsFile } from './config-files.ts';
import { fileIsKept, verifyFileOutlastsRefresh } from './config-refresh.ts';

export default check(
  {
    id: 'storage/config-file-outlasts-failed-refresh',
    rule: "A running pod keeps its ConfigMap's files when the kubelet fails to write an update to the volume.",
    reports: [kubernetesIssue(113242)],
    seconds: 11,
    fixtures: ['storage/config-files.yaml'],
    needs: [podExec],
    knownBugs: [
      {
        bug: 'kubernetes#113242',
        breaks: fileIsKept,
        twin: 'storage/config-file-outlasts-refresh',
        lookalike: fault({
          name: 'the key is taken out of the ConfigMap',
          breaks: fileIsKept,
          shows: /beneath/,
          after: podReadsFile,
          async inject({ watch, read }) {
            await watch(ConfigMap, 'settings').patch({ data: { value: null } });
            await eventually(
              read('the files', () => filesIn(watch(Pod, 'reader'))),
              '',
            );
          },
        }),
      },
    ],
  },
  async (scene) => {
    scene.shortcut('The write fails because two paths clash, where the report had a full disk.');
    await verifyFileOutlastsRefresh(scene, 'beneath');
  },
);
