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

/** With more, the webhook is gone, and no race will be run. */
const mostUnheld = 3;

const soon = { within: timeouts.controller, patience: 0 };

const emptyingWrites = {
  rules: [{ apiGroups: [''], apiVersions: ['v1'], resources: ['endpoints'], operations: ['UPDATE'] }],
  matchConditions: [{ name: 'emptied', expression: '!has(object.subsets)' }],
};

interface Flips {
  races: number;
  endpoints: Watched<Endpoints>[];
}

/**
 * Resolves to whether the pod was back in the Service before the controller's write landed. A write whose call to the
 * webhook was lost lands unheld.
 */
async function flip(
  service: Watched<Service>,
  endpoints: Watched<Endpoints>,
  calls: Reading<string[]>,
): Promise<'race' | 'no race' | 'unheld'> {
  const writesIn = (log: string[]): number => log.filter((call) => call === `received UPDATE ${service.name}`).length;
  const writesBefore = writesIn(calls.latest);
  const isHeld = state('holding a further write', (log: string[]) => writesIn(log) > writesBefore);
  let wasHeld = true;
  const leaveAndReturn = async (): Promise<Service> => {
    await service.patch({ spec: { selector: { app: 'nobody' } } });
    await eventually(calls, isHeld, soon).catch(() => (wasHeld = false));
    return service.patch({ spec: { selector: { app: 'web' } } });
  };

  const [emptied, restored] = await Promise.all([eventually(endpoints, listsNothing), leaveAndReturn()]);
  if (!wasHeld) return 'unheld';
  return Number(emptied.metadata.resourceVersion) > Number(restored.metadata.resourceVersion) ? 'race' : 'no race';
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
  let unheld = 0;
  let staysEmpty = false;
  const isOver = (): boolean => staysEmpty || races >= racesWanted || unheld > mostUnheld;

  await Promise.all(
    endpoints.map(async (one) => {
      const service = await scene.create(Service, 'web', { metadata: { name: one.name } });
      await eventually(one, listsThePod);
      for (let flips = 0; flips < mostFlipsOfEach && !isOver(); flips += 1) {
        const outcome = await flip(service, one, calls);
        if (outcome === 'race') races += 1;
        if (outcome === 'unheld') unheld += 1;
        await eventually(one, listsThePod, soon).catch(() => {
          staysEmpty = true;
        });
      }
    }),
  );
  return { races, endpoints };
}
