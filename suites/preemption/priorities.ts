import { attempt, eventually, need, PriorityClass, runLabel, Unmet, type Need, type Scene } from 'kube-relapse';
import { idlePod } from '../scheduling/idle-pods.ts';

/** Far below what workloads and placeholders use, so that a preemptor outranks no pod but the check's own. */
const floor = -2_000_000_000;
const ceiling = floor + 1000;

export const lowestPriorities: Need<void> = need({
  name: 'priorities below all others',
  kinds: [PriorityClass],
  async find({ client }) {
    const classes = await client.list({ kind: PriorityClass, labelSelector: `!${runLabel}` });
    const lower = classes.find(({ value }) => value < ceiling);
    if (lower)
      throw new Unmet(
        `pods of the PriorityClass ${lower.metadata.name} could be preempted`,
        `Use a cluster with no priority below ${ceiling}.`,
      );
  },
  exclusive: () => ['the lowest priorities'],
});

/** Resolves to the part of a spec that gives a pod this rank, from 0 to 1000, once pods can have it. */
export async function priority(scene: Scene, rank: number): Promise<{ priorityClassName: string }> {
  const name = scene.uniqueName(`rank-${rank}`);
  await scene.send<PriorityClass>({ ...PriorityClass, metadata: { name }, value: floor + rank });
  const spec = { priorityClassName: name };
  const trial = (): Promise<unknown> => scene.send(idlePod(scene, 'trial', spec), { dryRun: true });
  await eventually(
    scene.read(`creating a pod of rank ${rank}`, () => attempt(trial)),
    { outcome: 'accepted' },
  );
  return spec;
}
