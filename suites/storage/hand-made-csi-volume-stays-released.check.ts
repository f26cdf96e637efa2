import {
  check,
  eventually,
  PersistentVolume,
  PersistentVolumeClaim,
  phase,
  state,
  stays,
  timeouts,
  type Watched,
} from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';

const judgement = 'the volume stays Released';

const freed = state('Released or Failed', ({ status }: PersistentVolume) =>
  ['Released', 'Failed'].includes(status?.phase ?? ''),
);

export default check(
  {
    id: 'storage/hand-made-csi-volume-stays-released',
    rule: 'A hand-made CSI volume with the Delete policy waits as Released for its driver when its claim is deleted.',
    reports: [kubernetesIssue(121799)],
    seconds: 21,
    knownBugs: [{ bug: 'kubernetes#121799', breaks: judgement }],
  },
  async ({ given, verify, create, uniqueName }) => {
    const availableVolume = async (name: string): Promise<Watched<PersistentVolume>> => {
      const made = await create(PersistentVolume, 'hand-made', {
        metadata: { name },
        spec: { storageClassName: name },
      });
      await eventually(made, phase('Available'));
      return made;
    };
    const volume = await given('a hand-made volume is available', () => availableVolume(uniqueName('relapse')));
    const claim = await create(PersistentVolumeClaim, 'claim', { spec: { storageClassName: volume.name } });
    await given('a claim is bound to it', () => eventually(claim, phase('Bound')));

    await claim.delete();

    await given('the volume is freed', () => eventually(volume, freed));
    const control = (): Promise<unknown> => availableVolume(uniqueName('relapse-control'));
    await verify(judgement, () => stays(volume, phase('Released'), { during: timeouts.volumeResync, control }), {
      signature: () => volume.is(phase('Failed')),
    });
  },
);
