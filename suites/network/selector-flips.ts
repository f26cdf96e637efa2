import { Endpoints, eventually, history, matches, Service, state, timeouts, type Scene } from 'kube-relapse';
import type { Reading, Watched } from 'kube-relapse';
import { holdRequests } from '../slow-admission.ts';
import { listsNothing, listsThePod } from './served-pod.ts';

/** An affected controller survives a race when its watch is quicker than the answer to its write, as under load. */
export const racesWanted = 32;

/** The controller has five workers, and a held write takes one. The fifth is left for the rest of the cluster. */
const serviceNames = ['web-a', 'web-b', 'web-c', 'web-d'];

const mostFlipsOfEach = 16;

const emptyingWrites = {
  rules: [{ apiGroups: [''], apiVersions: ['v1'], resources: ['endpoints'], operations: ['UPDATE'] }],
  matchConditions: [{ name: 'emptied', expression: '!has(object.subsets)' }],
};

interface Flips {
  races: number;
  endpoints: Watched<Endpoints>[];
}

/** Resolves to a flip, which tells whether the pod was back in the Service before the controller's write landed. */
async function flipOf(
  { create, read }: Scene,
  endpoints: Watched<Endpoints>,
  calls: Reading<string[]>,
): Promise<() => Promise<boolean>> {
  const { name } = endpoints;
  const service = await create(Service, 'web', { metadata: { name } });
  await eventually(endpoints, listsThePod);
  const writesIn = (log: string[]): number => log.filter((call) => call === `received UPDATE ${name}`).length;
  const emptyings = read(`the versions at which the Endpoints ${name} were emptied`, async () =>
    (await history(endpoints)).flatMap((one) =>
      matches(one, listsNothing) ? [Number(one.metadata.resourceVersion)] : [],
    ),
  );

  return async () => {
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
    return (emptyings.latest[emptiedBefore] ?? 0) > Number(restored.metadata.resourceVersion);
  };
}

/**
 * Takes the pod out of several Services, and puts it back while the controller is still writing that. Goes on until
 * enough races were run or some Endpoints stay empty.
 */
export async function flipSelectors(scene: Scene): Promise<Flips> {
  const calls = await holdRequests(scene, 1, emptyingWrites);
  const endpoints = serviceNames.map((name) => scene.watch(Endpoints, name));
  let races = 0;
  let staysEmpty = false;
  const isOver = (): boolean => staysEmpty || races >= racesWanted;

  await Promise.all(
    endpoints.map(async (one) => {
      const flip = await flipOf(scene, one, calls);
      for (let flips = 0; flips < mostFlipsOfEach && !isOver(); flips += 1) {
        if (await flip()) races += 1;
        await eventually(one, listsThePod, { within: timeouts.controller, patience: 0 }).catch(() => {
          staysEmpty = true;
        });
      }
    }),
  );
  return { races, endpoints };
}
