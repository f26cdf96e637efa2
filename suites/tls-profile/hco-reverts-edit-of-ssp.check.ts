import { check, eventually, expect, timeouts } from 'kube-relapse';
import { referenceBug } from '../operators.ts';
import { hcoAboveSsp, installation, sspOperators } from './operators.ts';
import { handDown, setProfile, sspProfile, withSsp } from './profiles.ts';

const judgement = "SSP goes back to HCO's profile";

export default check(
  {
    id: 'tls-profile/hco-reverts-edit-of-ssp',
    rule: 'A TLS profile set directly on SSP is reverted to the one on HyperConverged.',
    seconds: 10,
    ...withSsp,
    needs: [sspOperators, hcoAboveSsp],
    faults: [
      referenceBug('hco-keeps-drift', {
        name: 'HCO leaves the edit in place',
        breaks: judgement,
        shows: /type: 'Custom'/,
      }),
    ],
  },
  async (scene) => {
    const { given, verify } = scene;
    const installed = await installation(scene);
    await given('HCO hands the Old profile down to SSP', () => handDown(installed, 'Old'));

    // HCO is too quick for the edit to be read back, so the reply is the only sight of it.
    const edited = await setProfile(installed.ssp, 'Custom');
    await given('SSP takes the Custom profile', () => expect(edited).toMatchObject(sspProfile('Custom')));

    const controlAfterwards = (): Promise<void> => handDown(installed, 'Intermediate');
    await verify(judgement, () =>
      eventually(installed.ssp, sspProfile('Old'), { within: timeouts.operator, controlAfterwards }),
    );
  },
);
