import { check, never } from 'kube-relapse';
import { referenceBug } from '../operators.ts';
import { ProfileChanges } from './changes.ts';
import { installation, sspOperators } from './operators.ts';
import { withSsp } from './profiles.ts';

const [each, burst, noRestart] = ['each change takes effect', 'the last of a burst takes effect', 'SSP never restarts'];

export default check(
  {
    id: 'tls-profile/changes-apply-without-restart',
    rule: 'SSP applies every change of TLS profile without restarting, however often it changes.',
    seconds: 16,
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
        breaks: [each, burst],
        shows: /TLS 1.2 accepted/,
      }),
    ],
  },
  async (scene) => {
    const { verify } = scene;
    const installed = await installation(scene);
    const changes = new ProfileChanges(scene, installed);

    await verify(each, () =>
      changes.oneByOne('Intermediate', 'Modern', 'Intermediate', 'Modern', 'Intermediate', 'Modern', 'Intermediate'),
    );
    await verify(burst, () => changes.inABurst('Modern', 'Intermediate', 'Modern', 'Intermediate', 'Modern'));

    // The control shows that the kubelet would have reported a restart.
    await verify(noRestart, () =>
      never(installed.sspPod, changes.interrupted, { control: scene.controls.kubeletOf(installed.sspPod) }),
    );
  },
);
