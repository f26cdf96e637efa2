import { check, eventually, expect, timeouts } from 'kube-relapse';
import { referenceBug } from '../operators.ts';
import { hcoAboveSsp, installation, sspOperators } from './operators.ts';
import { modern, reportsCustom, sameProfile, setProfile, sspProfile, withSsp } from './profiles.ts';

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
    const { ssp, hco = ssp, borrowHco } = await installation(scene);
    const asBefore = sameProfile(ssp.latest);

    // HCO is too quick for the edit to be read back, so the reply is the only sight of it.
    const edited = await setProfile(ssp, reportsCustom);
    await given('SSP takes the Custom profile', () => expect(edited).toMatchObject(sspProfile(reportsCustom)));

    // Only if the edit stays is HCO's own profile changed, which reaches all that it manages.
    const controlAfterwards = async (): Promise<void> => {
      await borrowHco();
      await setProfile(hco, modern);
      await eventually(ssp, sspProfile(modern));
    };
    await verify(judgement, () => eventually(ssp, asBefore, { within: timeouts.operator, controlAfterwards }));
  },
);
