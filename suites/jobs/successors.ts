import { eventually, expect, Job, matches, type Reading, type Scene, type Watched } from 'kube-relapse';
import { isStillHeld, untilHeld, untilLetThrough } from '../held-calls.ts';
import { holdRequests } from '../slow-admission.ts';

export const getsItsPod = 'the new Job gets its pod';

export const nightlyFixture = 'jobs/nightly.yaml';

/** Only the old Job, or its pod, has these labels. */
export const held = { labels: { held: 'true' } };

export function holdWrites(
  scene: Scene,
  apiGroup: string,
  resource: string,
  operation: string,
): Promise<Reading<string[]>> {
  return holdRequests(scene, 8, {
    rules: [{ apiGroups: [apiGroup], apiVersions: ['v1'], resources: [resource], operations: [operation] }],
    objectSelector: { matchLabels: held.labels },
  });
}

interface Succession {
  old: Watched<Job>;
  calls: Reading<string[]>;
  /** The controller's request that is held. While it is, the controller cannot notice that the name was free. */
  call: string;
  name: string;
}

/** Deletes a Job and makes another while the controller is busy with the first. */
export async function verifySuccessor(scene: Scene, { old, calls, call, name }: Succession): Promise<void> {
  const { given, verify, create, controls } = scene;
  await given('the controller is busy with the old Job', () => untilHeld(calls, call));

  await old.delete();
  const successor = await create(Job, 'nightly', { metadata: { name } });

  const wasInTime = await isStillHeld(calls, call);
  await given("the controller's request is let through", () => untilLetThrough(calls, call));
  const startedIdle = { status: { startTime: expect.any(String), active: undefined } };
  await verify(
    getsItsPod,
    () => eventually(successor, { status: { active: 1 } }, { control: controls.jobController }),
    {
      signature: ({ value }) => matches(value as Job, startedIdle),
      raceWasRun: () => wasInTime,
    },
  );
}

/** The same while the controller is creating the old Job's pod. */
export async function verifySuccessorDuringCreation(scene: Scene, name: string): Promise<void> {
  const calls = await holdWrites(scene, '', 'pods', 'CREATE');
  const old = await scene.create(Job, 'nightly', { spec: { template: { metadata: held } } });
  await verifySuccessor(scene, { old, calls, call: `CREATE ${old.name}-`, name });
}
