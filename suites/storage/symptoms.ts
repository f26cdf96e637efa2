import { exposure, PersistentVolume, Pod, symptom } from 'kube-relapse';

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
  exposure({
    bug: 'kubernetes#144312',
    shows: 'it has an inline vSphere volume',
    kind: Pod,
    suspect: ({ spec }) => spec?.volumes?.some(({ vsphereVolume }) => vsphereVolume),
  }),
  exposure({
    bug: 'kubernetes#122341',
    shows: 'it is an in-tree vSphere volume',
    kind: PersistentVolume,
    suspect: ({ spec }) => Boolean(spec?.vsphereVolume),
  }),
  exposure({
    bug: 'kubernetes#129630',
    shows: 'it is an in-tree Portworx volume',
    kind: PersistentVolume,
    suspect: ({ spec }) => Boolean(spec?.portworxVolume),
  }),
];
