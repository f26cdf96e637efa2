import {
  CSIDriver,
  exposure,
  lookup,
  PersistentVolume,
  PersistentVolumeClaim,
  Pod,
  secondsSince,
  symptom,
  type Suspect,
} from 'kube-relapse';
import { claimsOf, statusesOf } from '../pod-parts.ts';

/** The kubelet gives up on a pod's volumes after two minutes, and tries again. */
const mountSeconds = 150;

const namesAClaimTwice = (pod: Pod): boolean => claimsOf(pod).some((claim, index, all) => all.indexOf(claim) < index);

const republishing = lookup(CSIDriver, ({ spec }) => spec.requiresRepublish);

function ofRepublishing(users: Suspect<string[]>[], { drivers }: { drivers: Suspect[] }): Suspect[] {
  return users.filter(({ clue }) => drivers.some(({ object }) => clue.includes(object.name)));
}

export default [
  exposure({
    bug: 'kubernetes#130335',
    shows: 'it is being deleted while a pod uses it',
    kind: PersistentVolumeClaim,
    suspect: ({ metadata }) =>
      Boolean(metadata.deletionTimestamp) && metadata.finalizers?.includes('kubernetes.io/pvc-protection'),
  }),
  exposure({
    bug: 'kubernetes#121271',
    shows: 'it has a volume of a driver with requiresRepublish',
    kind: Pod,
    suspect({ spec }) {
      const drivers = spec?.volumes?.flatMap(({ csi }) => csi?.driver ?? []) ?? [];
      return drivers.length > 0 && drivers;
    },
    beside: { drivers: republishing },
    narrow: ofRepublishing,
  }),
  exposure({
    bug: 'kubernetes#121271',
    shows: 'its driver has requiresRepublish',
    kind: PersistentVolume,
    suspect: ({ spec }) => spec?.csi && [spec.csi.driver],
    beside: { drivers: republishing },
    narrow: ofRepublishing,
  }),
  exposure({
    bug: 'kubernetes#127004',
    shows: 'it names one claim in two volumes',
    kind: Pod,
    suspect: namesAClaimTwice,
  }),
  symptom({
    bug: 'kubernetes#127004',
    shows: 'it names one claim in two volumes, and none of its containers has been created',
    kind: Pod,
    onlyWhereListed: true,
    suspect: (pod) =>
      pod.status?.phase === 'Pending' &&
      secondsSince(pod.status.startTime) > mountSeconds &&
      namesAClaimTwice(pod) &&
      statusesOf(pod).every(({ state }) =>
        ['ContainerCreating', 'PodInitializing'].includes(state?.waiting?.reason ?? ''),
      ),
  }),
  exposure({
    bug: 'kubernetes#129935',
    shows: 'it is an in-tree azureFile volume',
    kind: PersistentVolume,
    suspect: ({ spec }) => Boolean(spec?.azureFile),
  }),
  exposure({
    bug: 'kubernetes#129935',
    shows: 'it has an in-tree azureFile volume',
    kind: Pod,
    suspect: ({ spec }) => spec?.volumes?.some(({ azureFile }) => azureFile),
  }),
];
