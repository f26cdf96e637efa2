import { check, expect } from 'kube-relapse';
import { podExec } from '../pods/access.ts';
import { kubernetesIssue } from '../reports.ts';
import { boundClaim, onTheStub, runningPod } from './stub-volumes.ts';

const judgement = 'the ReadWriteOncePod volume belongs to the group';
const fsGroup = 2000;

export default check(
  {
    id: 'csi/single-pod-volume-gets-fs-group',
    rule: "A ReadWriteOncePod volume is handed to the pod's fsGroup, as a ReadWriteOnce volume is.",
    reports: [kubernetesIssue(127170)],
    seconds: 6,
    ...onTheStub,
    needs: [...onTheStub.needs, podExec],
    podSecurity: 'baseline', // On OpenShift, a group of the pod's own choosing takes an SCC.
    knownBugs: [{ bug: 'kubernetes#127170', breaks: judgement }],
  },
  async (scene) => {
    await boundClaim(scene, { driver: 'disk', accessMode: 'ReadWriteOncePod' });
    await boundClaim(scene, { driver: 'disk', accessMode: 'ReadWriteOnce', name: 'control' });

    const pod = await runningPod(scene, 'user-of-two', { spec: { securityContext: { fsGroup } } });

    const [control, group] = (await pod.exec(['stat', '-c', '%g', '/control', '/data'])).split('\n').map(Number);
    await scene.given('the ReadWriteOnce volume belongs to the group', () => expect(control).toBe(fsGroup));
    await scene.verify(judgement, () => expect(group, 'its group').toBe(fsGroup), { signature: () => group === 0 });
  },
);
