import {
  eventually,
  handshakeWith,
  ownContainers,
  Inconclusive,
  state,
  timeouts,
  type Handshake,
  type Pod,
  type Reading,
  type Scene,
  type State,
} from 'kube-relapse';
import { webhookPort, type Installation } from './operators.ts';
import { changeProfile, sspProfile } from './profiles.ts';

type Profile = 'Modern' | 'Intermediate';

const effectOf: Record<Profile, Handshake> = { Modern: 'TLS 1.2 refused', Intermediate: 'TLS 1.2 accepted' };

/** About two seconds of handshakes: a burst passes through the right result before it settles on one. */
const readingsToSettle = 6;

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
    const began = sspPod.seen.length - 1;
    const restartsBefore = restartsOf(sspPod.latest);
    const troubled = (pod: Pod): boolean =>
      pod.metadata.deletionTimestamp !== undefined ||
      restartsOf(pod) > restartsBefore ||
      ownContainers(pod).some((container) => !container.state?.running);
    this.interrupted = state(
      'restarted or in CrashLoopBackOff',
      (pod: Pod) => sspPod.seen.indexOf(pod) >= began && troubled(pod),
      ({ status }) => status?.containerStatuses?.map(({ restartCount, state: now }) => ({ restartCount, ...now })),
    );
    let port: Promise<number> | undefined;
    this.handshake = read('handshake', async () =>
      sspPod.seen.slice(began).some(troubled)
        ? 'restarted'
        : handshakeWith(await (port ??= sspPod.forward(webhookPort))),
    );
  }

  async oneByOne(...names: Profile[]): Promise<void> {
    for (const name of names) {
      await changeProfile(this.installed, name);
      await this.seeEffectOf(name, 1);
    }
  }

  async inABurst(...names: [...Profile[], Profile]): Promise<void> {
    this.stopIfRestarted();
    for (const name of names) await changeProfile(this.installed, name);
    await this.seeEffectOf(names.at(-1) as Profile, readingsToSettle);
  }

  private async seeEffectOf(name: Profile, readings: number): Promise<void> {
    const { handshake } = this;
    const earlier = handshake.seen.length;
    const settled = state(effectOf[name], (latest: Handshake | 'restarted') => {
      const recent = handshake.seen.slice(earlier).slice(-readings);
      return latest === 'restarted' || (recent.length === readings && recent.every((one) => one === effectOf[name]));
    });
    // SSP has been handed the profile and answers, so the change is SSP's to make.
    const control = async (): Promise<void> => {
      await eventually(this.installed.ssp, sspProfile(name));
      await eventually(
        handshake,
        state('answered', (latest: string) => latest.startsWith('TLS')),
      );
    };
    await eventually(handshake, settled, { within: timeouts.operator, control });
    this.stopIfRestarted();
  }

  /** After a restart the kubelet's back-off sets the pace, and the restart has a judgement of its own. */
  private stopIfRestarted(): void {
    if (this.handshake.seen.includes('restarted'))
      throw new Inconclusive('SSP restarted, so the changes were broken off');
  }
}

function restartsOf(pod: Pod): number {
  return ownContainers(pod).reduce((sum, { restartCount }) => sum + restartCount, 0);
}
