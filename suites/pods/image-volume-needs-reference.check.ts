import { check, Pod } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { imageVolumes, verifyReferenceIsRequired } from './image-volumes.ts';

export default check(
  {
    id: 'pods/image-volume-needs-reference',
    rule: 'A pod is refused if its image volume names no image.',
    reports: [kubernetesIssue(135988)],
    seconds: 1,
    needs: [imageVolumes],
    fixtures: ['pods/image-volume.yaml'],
  },
  (scene) => verifyReferenceIsRequired(scene, scene.manifest(Pod, 'reader')),
);
