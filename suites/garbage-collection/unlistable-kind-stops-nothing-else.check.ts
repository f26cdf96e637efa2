import { check, ConfigMap, eventually, gone, leaveToDisrupt, ownerReference } from 'kube-relapse';
import { defineKind } from '../custom-kinds.ts';
import { kubernetesIssue } from '../reports.ts';
import { quietCluster } from '../scheduling/lookout.ts';
import { defineUnlistableKind } from './unlistable-kind.ts';

const judgement = 'the dependents of an unrelated owner are collected';

/** The collector looks for new kinds every 30 s, and a look that meets a kind which has just gone takes 30 s more. */
const twoLooks = 80_000;

export default check(
  {
    id: 'garbage-collection/unlistable-kind-stops-nothing-else',
    rule: 'A CRD whose conversion webhook is dead does not stop the garbage collection of other kinds.',
    reports: [kubernetesIssue(101078)],
    seconds: 45,
    needs: [leaveToDisrupt],
    spare: 'control plane',
    alone: quietCluster.alone, // Those checks need no collector, and this one makes no pod and no node.
    knownBugs: [{ bug: 'kubernetes#101078', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, create, place, controls } = scene;
    await given('the collector is at work', controls.garbageCollector);
    const broken = await defineUnlistableKind(scene, 'things');
    // Only a collector that has taken up the younger kind, and so has met the broken one, can know of the dependent.
    const younger = await defineKind(scene, 'things');
    const owner = await create(ConfigMap, 'owner');
    const metadata = { ownerReferences: [ownerReference(owner)] };
    const dependent = await place.create(younger.object('dependent', { metadata }));

    await owner.delete();

    const collectedWithoutTheCrd = async (): Promise<void> => {
      await broken.delete();
      await Promise.all([eventually(broken, gone), eventually(dependent, gone)]);
    };
    await verify(
      judgement,
      () => eventually(dependent, gone, { within: twoLooks, controlAfterwards: collectedWithoutTheCrd }),
      { signature: () => broken.is(gone) && dependent.is(gone) },
    );
  },
);
