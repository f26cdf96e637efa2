import { eventually, history, matches, state, timeouts, type Scene } from 'kube-relapse';
import { holdRequests } from '../slow-admission.ts';
import { listsNothing, listsThePod, type ServedPod } from './served-pod.ts';

/** An affected controller loses a race unless its watch is quicker than the answer to its own write. */
export const racesWanted = 6;

const mostFlips = 12;

const emptyingWrites = {
  rules: [{ apiGroups: [''], apiVersions: ['v1'], resources: ['endpoints'], operations: ['UPDATE'] }],
  matchConditions: [{ name: 'emptied', expression: '!has(object.subsets)' }],
};

/**
 * Takes the pod out of the Service, and puts it back while the controller is still writing that. Goes on until enough
 * races were run or the Endpoints stay empty, and resolves to the number of races.
 */
export async function flipSelector(scene: Scene, { service, endpoints }: ServedPod): Promise<number> {
  const calls = await holdRequests(scene, 1, emptyingWrites);
  const writesIn = (log: string[]): number => log.filter((call) => call === 'received UPDATE web').length;
  const emptyings = scene.read('the versions at which the Endpoints were emptied', async () =>
    (await history(endpoints)).flatMap((one) =>
      matches(one, listsNothing) ? [Number(one.metadata.resourceVersion)] : [],
    ),
  );

  let races = 0;
  for (let flips = 0; flips < mostFlips && races < racesWanted; flips += 1) {
    const [writesBefore, emptiedBefore] = [writesIn(await calls.now()), (await emptyings.now()).length];
    await service.patch({ spec: { selector: { app: 'nobody' } } });
    await eventually(
      calls,
      state('holding a further write', (log: string[]) => writesIn(log) > writesBefore),
    );
    const restored = await service.patch({ spec: { selector: { app: 'web' } } });
    await eventually(
      emptyings,
      state('one more', (versions: number[]) => versions.length > emptiedBefore),
    );
    if ((emptyings.latest[emptiedBefore] ?? 0) > Number(restored.metadata.resourceVersion)) races += 1;
    const isRefilled = eventually(endpoints, listsThePod, { within: timeouts.controller, patience: 0 });
    if (!(await isRefilled.then(Boolean, () => false))) break;
  }
  return races;
}
