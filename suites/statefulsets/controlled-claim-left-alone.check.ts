import {
  check,
  ConfigMap,
  eventually,
  never,
  ownerReference,
  PersistentVolumeClaim,
  state,
  StatefulSet,
  timeouts,
} from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';

const judgement = 'it does not make itself an owner of the controlled claim';

const ownedBySet = state(
  'owned by the StatefulSet',
  ({ metadata }: PersistentVolumeClaim) =>
    metadata.ownerReferences?.some(({ kind }) => kind === 'StatefulSet') === true,
  ({ metadata }) => metadata.ownerReferences,
);

export default check(
  {
    id: 'statefulsets/controlled-claim-left-alone',
    rule: "A StatefulSet's retention policy leaves alone a claim that something else controls.",
    reports: [kubernetesIssue(122400)],
    seconds: 4,
    fixtures: ['statefulsets/db.yaml', 'statefulsets/claim.yaml'],
    knownBugs: [{ bug: 'kubernetes#122400', breaks: judgement }],
  },
  async ({ given, verify, create, manifest, controls }) => {
    const ownerReferences = [ownerReference(await create(ConfigMap, 'operator'))];
    const controlled = await create(PersistentVolumeClaim, 'data', {
      metadata: { name: 'data-db-0', ownerReferences },
    });
    const free = await create(PersistentVolumeClaim, 'data', { metadata: { name: 'data-db-1' } });

    const volumeClaimTemplates = [manifest(PersistentVolumeClaim, 'data')];
    const persistentVolumeClaimRetentionPolicy = { whenDeleted: 'Delete' };
    await create(StatefulSet, 'db', {
      spec: { replicas: 2, volumeClaimTemplates, persistentVolumeClaimRetentionPolicy },
    });

    await given("it takes the second pod's claim, which nothing controls", () => eventually(free, ownedBySet));
    const window = { during: timeouts.event, control: controls.statefulSetController };
    await verify(judgement, () => never(controlled, ownedBySet, window), {
      signature: () =>
        controlled.is({
          metadata: {
            ownerReferences: [
              { name: 'operator', controller: true },
              { name: 'db', controller: undefined },
            ],
          },
        }),
    });
  },
);
