import {
  eventually,
  handshakeWith,
  Inconclusive,
  interruptedFromNow,
  matches,
  state,
  timeouts,
  type CustomObject,
  type Handshake,
  type Pod,
  type Reading,
  type Scene,
  type State,
} from 'kube-relapse';
import { webhookPort, type Installation } from './operators.ts';
import { modern, profileOf, sameProfile, setProfile, sspProfile } from './profiles.ts';

/** Changes SSP's TLS profile, and sees each change take effect by handshake. */
export class ProfileChanges {
  /** The pod has stopped, or been restarted, since the changes began. */
  readonly interrupted: State<Pod>;
  private readonly handshake: Reading<Handshake | 'restarted'>;

  constructor(
    { read }: Scene,
    private readonly installed: Installation,
  ) {
    const { sspPod } = installed;
    this.interrupted = interruptedFromNow(sspPod);
    let port: Promise<number> | undefined;
    this.handshake = read('handshake', async () =>
      sspPod.seen.some((pod) => matches(pod, this.interrupted))
        ? 'restarted'
        : handshakeWith(await (port ??= sspPod.forward(webhookPort))),
    );
  }

  /** The fewest changes that show the bug and leave all as it was. They are made on HCO where there is one. */
  async strongerAndBack(): Promise<void> {
    const { ssp, hco = ssp } = this.installed;
    const original = profileOf(hco.latest);
    const asBefore = sameProfile(ssp.latest);
    await setProfile(hco, modern);
    await this.seeEffect('TLS 1.2 refused', sspProfile(modern));
    await setProfile(hco, original);
    await this.seeEffect('TLS 1.2 accepted', asBefore);
  }

  private async seeEffect(effect: Handshake, handedDown: State<CustomObject>): Promise<void> {
    const { handshake } = this;
    // SSP has been handed the profile and answers, so the change is SSP's to make.
    const control = async (): Promise<void> => {
      await eventually(this.installed.ssp, handedDown);
      await eventually(
        handshake,
        state('answered', (latest: string) => latest.startsWith('TLS')),
      );
    };
    const settled = state(effect, (latest: Handshake | 'restarted') => latest === effect || latest === 'restarted');
    await eventually(handshake, settled, { within: timeouts.operator, control });
    this.stopIfRestarted();
  }

  /** After a restart the kubelet's back-off sets the pace, and the restart has a judgement of its own. */
  private stopIfRestarted(): void {
    if (this.handshake.seen.includes('restarted'))
      throw new Inconclusive('SSP restarted, so the changes were broken off', {
        remedy: 'Mend the restart first.',
        lasting: true,
      });
  }
}
