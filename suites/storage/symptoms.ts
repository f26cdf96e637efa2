import { exposure, PersistentVolume, symptom } from 'kube-relapse';

function isHandMadeToDelete({ metadata, spec }: PersistentVolume): boolean {
  return (
    spec?.csi !== undefined &&
    spec.persistentVolumeReclaimPolicy === 'Delete' &&
    !metadata.annotations?.['pv.kubernetes.io/provisioned-by']
  );
}

export default [
  symptom({
    bug: 'kubernetes#121799',
    shows: 'it is a hand-made CSI volume that went to Failed, where it should wait as Released',
    kind: PersistentVolume,
    suspect: (volume) => volume.status?.phase === 'Failed' && isHandMadeToDelete(volume),
  }),
  exposure({
    bug: 'kubernetes#121799',
    shows: 'it is a hand-made CSI volume with the reclaim policy Delete',
    kind: PersistentVolume,
    suspect: isHandMadeToDelete,
  }),
];
