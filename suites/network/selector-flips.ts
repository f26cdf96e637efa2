import { Endpoints, eventually, Service, state, timeouts, type Scene } from 'kube-relapse';
import type { Reading, Watched } from 'kube-relapse';
import { holdRequests } from '../slow-admission.ts';
import { listsNothing, listsThePod } from './served-pod.ts';

/**
 * An affected controller survives a race if its watch is quicker than the answer to its write. On 1.29.4 it does so
 * about nine times in ten, and nothing outside it can slow the watch.
 */
export const racesWanted = 120;

/** The controller has five workers, and a held write takes one. The fifth is left for the rest of the cluster. */
const serviceNames = ['web-a', 'web-b', 'web-c', 'web-d'];

export const controllerWorkers = "the Endpoints controller's workers";

const mostFlipsOfEach = 60;

const emptyingWrites = {
  rules: [{ apiGroups: [''], apiVersions: ['v1'], resources: ['endpoints'], operations: ['UPDATE'] }],
  matchConditions: [{ name: 'emptied', expression: '!has(object.subsets)' }],
};

interface Flips {
  races: number;
  endpoints: Watched<Endpoints>[];
}

/** Resolves to whether the pod was back in the Service before the controller's write landed. */
async function flip(
  service: Watched<Service>,
  endpoints: Watched<Endpoints>,
  calls: Reading<string[]>,
): Promise<boolean> {
  const writesIn = (log: string[]): number => log.filter((call) => call === `received UPDATE ${service.name}`).length;
  const writesBefore = writesIn(calls.latest);
  const isHeld = state('holding a further write', (log: string[]) => writesIn(log) > writesBefore);
  const leaveAndReturn = async (): Promise<Service> => {
    await service.patch({ spec: { selector: { app: 'nobody' } } });
    await eventually(calls, isHeld);
    return service.patch({ spec: { selector: { app: 'web' } } });
  };

  const [emptied, restored] = await Promise.all([eventually(endpoints, listsNothing), leaveAndReturn()]);
  return Number(emptied.metadata.resourceVersion) > Number(restored.metadata.resourceVersion);
}

/**
 * Takes the pod out of several Services, and puts it back while the controller is still writing that. Goes on until
 * enough races were run or some Endpoints stay empty.
 */
export async function flipSelectors(scene: Scene): Promise<Flips> {
  const calls = await holdRequests(scene, 1, emptyingWrites);
  const endpoints = serviceNames.map((name) => scene.watch(Endpoints, name));
  await calls.now();
  let races = 0;
  let staysEmpty = false;
  const isOver = (): boolean => staysEmpty || races >= racesWanted;

  await Promise.all(
    endpoints.map(async (one) => {
      const service = await scene.create(Service, 'web', { metadata: { name: one.name } });
      await eventually(one, listsThePod);
      for (let flips = 0; flips < mostFlipsOfEach && !isOver(); flips += 1) {
        if (await flip(service, one, calls)) races += 1;
        await eventually(one, listsThePod, { within: timeouts.controller, patience: 0 }).catch(() => {
          staysEmpty = true;
        });
      }
    }),
  );
  return { races, endpoints };
}
