import { need, Unmet, twoNodes, type Need, type Pod, type Reading, type Scene, type Watched } from 'kube-relapse';
import { untilHeld } from '../held-calls.ts';
import { hostnameLabel, onNode } from '../nodes.ts';
import { idlePod, placed, type Labels } from '../scheduling/idle-pods.ts';
import { holdRequests } from '../slow-admission.ts';
import { priority } from './priorities.ts';

/** An older scheduler deletes victims itself, and would place nobody's pods while a deletion is held. */
export const backgroundPreemption: Need<void> = need({
  name: 'preemption in the background',
  async find({ client }) {
    const { gitVersion, emulationMinor } = await client.handshake();
    if (Number.parseInt(emulationMinor ?? gitVersion.split('.')[1] ?? '') < 33)
      throw new Unmet('the scheduler waits for its victims to be deleted', 'Use Kubernetes 1.33 or later.');
  },
});

export const victimDeletion = 'DELETE victim';

const heldSeconds = 8;

/** Longer than the preemptor's first back-off. */
const timeToReactMs = 3000;

const victimLabels = { app: 'victim' };

const deletions = {
  rules: [{ apiGroups: [''], apiVersions: ['v1'], resources: ['pods'], operations: ['DELETE'] }],
  // Admission sees one deletion twice: to mark the pod, and to remove it.
  matchConditions: [
    { name: 'victim', expression: "oldObject.metadata.name.startsWith('victim')" },
    { name: 'unmarked', expression: '!has(oldObject.metadata.deletionTimestamp)' },
  ],
};

interface SlowPreemption {
  preemptor: Watched<Pod>;
  victims: Watched<Pod>[];
  calls: Reading<string[]>;
  /** Whether the preemptor was woken well before the first victim could go. */
  wasInTime: boolean;
}

/**
 * A pod preempts others whose deletion is slow, and meanwhile a pod that it avoids leaves another node, which wakes it.
 * It has an anti-affinity term for the victims, and one for each label of `alsoAvoids`.
 */
export async function wakeDuringPreemption(
  scene: Scene,
  victimNames: `victim${string}`[],
  alsoAvoids: Labels = {},
): Promise<SlowPreemption> {
  const { given, use, place } = scene;
  const [node, otherNode] = use(twoNodes);
  const avoided = { ...victimLabels, ...alsoAvoids };
  const terms = Object.entries(avoided).map(([key, value]) => ({
    topologyKey: hostnameLabel,
    labelSelector: { matchLabels: { [key]: value } },
  }));
  const affinity = { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: terms } };

  const [low, high] = await given('there are two priorities', () =>
    Promise.all([priority(scene, 1), priority(scene, 2)]),
  );
  const [bystander, ...victims] = await given('the pods that are to be avoided have nodes', () =>
    Promise.all([
      placed(scene, idlePod(scene, 'bystander', onNode(otherNode), avoided)),
      ...victimNames.map((name) => placed(scene, idlePod(scene, name, { ...onNode(node), ...low }, victimLabels))),
    ]),
  );
  const calls = await holdRequests(scene, heldSeconds, deletions);

  const started = Date.now();
  const preemptor = await place.create(idlePod(scene, 'preemptor', { ...onNode(node), ...high, affinity }));
  await given('the scheduler asks to delete a victim', () => untilHeld(calls, victimDeletion));
  await bystander.delete();
  return { preemptor, victims, calls, wasInTime: Date.now() - started < heldSeconds * 1000 - timeToReactMs };
}
