import { check, never } from 'kube-relapse';
import { referenceBug } from '../operators.ts';
import { ProfileChanges } from './changes.ts';
import { installation, sspOperators } from './operators.ts';
import { withSsp } from './profiles.ts';

const [each, noRestart] = ['each change takes effect', 'SSP never restarts'];

export default check(
  {
    id: 'tls-profile/changes-apply-without-restart',
    rule: 'SSP applies a change of TLS profile, and the change back, without restarting.',
    seconds: 12,
    ...withSsp,
    needs: [sspOperators],
    faults: [
      referenceBug('ssp-exits-on-change', {
        name: 'SSP exits on a change',
        breaks: noRestart,
        shows: /exitCode: 0|restartCount: [1-9]/,
      }),
      referenceBug('ssp-ignores-change', {
        name: 'SSP ignores a change',
        breaks: each,
        shows: /TLS 1.2 accepted/,
      }),
    ],
  },
  async (scene) => {
    const { given, verify, shortcut } = scene;
    const installed = await installation(scene);
    await given('the profile may be changed', installed.borrowHco);
    shortcut('The report changes the profile again and again. Its crash loop is a restart on each change, so two do.');
    const changes = new ProfileChanges(scene, installed);

    await verify(each, () => changes.strongerAndBack());

    // The control shows that the kubelet would have reported a restart.
    await verify(noRestart, () =>
      never(installed.sspPod, changes.interrupted, { control: scene.controls.kubeletOf(installed.sspPod) }),
    );
  },
);
