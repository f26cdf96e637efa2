import { admissionPolicy, check, expect, Pod } from 'kube-relapse';
import { bugzilla } from '../reports.ts';
import { openShift } from './platform.ts';
import { admissionOf } from './scc.ts';

const judgement = 'the pod is admitted';

export default check(
  {
    id: 'openshift/windows-pod-gets-no-linux-fields',
    rule: 'An SCC gives a Windows pod none of the security fields that only a Linux pod may have.',
    reports: [bugzilla(2079965)],
    seconds: 2,
    fixtures: ['openshift/pod.yaml'],
    needs: [openShift],
    leaveUnset: ['securityContext'],
    faults: [
      admissionPolicy('openshift/faults/windows-pods-invalid.yaml', {
        name: 'a Windows pod is made invalid',
        breaks: judgement,
        shows: /cannot be set for a windows pod/,
      }),
    ],
  },
  async (scene) => {
    const { given, verify, send, manifest } = scene;
    const podFor = (name: string): Pod =>
      manifest(Pod, 'app', { spec: { os: { name }, securityContext: { runAsNonRoot: true } } });
    await given('a Linux pod gets an SELinux level', async () => {
      const { spec } = await send(podFor('linux'), { dryRun: true });
      expect(spec?.securityContext?.seLinuxOptions).toHaveProperty('level');
    });

    const answer = await admissionOf(scene, 'a Windows pod', podFor('windows'));

    // Validation refuses a Windows pod that has any of those fields.
    await verify(judgement, () => expect(answer).toEqual({ outcome: 'accepted' }));
  },
);
