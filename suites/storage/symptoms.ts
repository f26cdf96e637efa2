import { PersistentVolume, symptom } from 'kube-relapse';

export default [
  symptom({
    bug: 'kubernetes#121799',
    shows: 'it is a hand-made CSI volume that went to Failed, where it should wait as Released',
    kind: PersistentVolume,
    suspect: ({ metadata, spec, status }) =>
      status?.phase === 'Failed' &&
      spec?.csi !== undefined &&
      spec.persistentVolumeReclaimPolicy === 'Delete' &&
      !metadata.annotations?.['pv.kubernetes.io/provisioned-by'],
  }),
];
