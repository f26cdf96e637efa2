import { check, Secret } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { chokesOnTheValue, verifyOddContainerStarts } from './odd-variables.ts';

export default check(
  {
    id: 'kubelet/binary-secret-variable-starts',
    rule: 'A container starts although it takes a variable from a Secret whose bytes are not UTF-8.',
    reports: [kubernetesIssue(139132)],
    seconds: 6,
    ...chokesOnTheValue('kubernetes#139132'),
  },
  async (scene) => {
    await scene.create(Secret, 'keys');
    await verifyOddContainerStarts(scene);
  },
);
