import { admissionPolicy, check, Deployment } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { imageVolumes, referenceIsRequired, verifyReferenceIsRequired } from './image-volumes.ts';

export default check(
  {
    id: 'pods/image-volume-of-template-needs-reference',
    rule: 'A Deployment is refused if an image volume of its pods names no image, since none of them could be created.',
    reports: [kubernetesIssue(135988)],
    seconds: 1,
    needs: [imageVolumes],
    fixtures: ['pods/image-volume.yaml'],
    knownBugs: [
      {
        bug: 'kubernetes#135988',
        breaks: referenceIsRequired,
        twin: 'pods/image-volume-needs-reference',
        lookalike: admissionPolicy('pods/faults/deployments-refused.yaml', {
          name: 'it is refused for something else',
          breaks: referenceIsRequired,
          shows: /refused for no flaw/,
        }),
      },
    ],
  },
  (scene) => verifyReferenceIsRequired(scene, scene.manifest(Deployment, 'reader')),
);
