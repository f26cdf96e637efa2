import { exposure } from 'kube-relapse';
import { Scc } from './scc.ts';

/** Those that the label syncer of 4.20.0 knows. */
const knownTypes = new Set(
  `* awsElasticBlockStore azureDisk azureFile cephFS cinder configMap csi downwardAPI emptyDir ephemeral fc
  flexVolume flocker gcePersistentDisk gitRepo glusterfs hostPath image iscsi nfs none persistentVolumeClaim
  photonPersistentDisk portworxVolume projected quobyte rbd scaleIO secret storageOS vsphere`.split(/\s+/),
);

export default [
  exposure({
    bug: 'OCPBUGS-57191',
    shows: 'it allows a type of volume that the label syncer may not know',
    kind: Scc,
    suspect: ({ volumes }) => volumes?.some((type) => !knownTypes.has(type)),
  }),
  exposure({
    bug: 'OCPBUGS-90053',
    shows: 'it allows serviceAccountToken volumes',
    kind: Scc,
    suspect: ({ volumes }) => volumes?.includes('serviceAccountToken'),
  }),
];
