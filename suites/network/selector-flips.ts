import { setTimeout as sleep } from 'node:timers/promises';
import { history, matches, timeouts, type Endpoints, type Scene } from 'kube-relapse';
import { listsNothing, type ServedPod } from './served-pod.ts';

/** An affected controller loses only some of the races. */
export const racesWanted = 20;

const mostFlips = 150;

/**
 * Takes the pod out of the Service and puts it straight back, until enough races were run or the Endpoints stay empty.
 * Resolves to the number of races: flips whose emptying write landed when the pod was already back.
 */
export async function flipSelector({ cluster, controls }: Scene, { service, endpoints }: ServedPod): Promise<number> {
  // Not through the watched object, which would wait for the record between the two.
  const select = async (app: string): Promise<number> =>
    Number((await cluster.client.patch(service.address, { spec: { selector: { app } } })).metadata.resourceVersion);
  const isEmpty = (version?: Endpoints): boolean => matches(version, listsNothing);
  const areEmpty = async (): Promise<boolean> => isEmpty((await history(endpoints)).at(-1));
  const stayEmpty = async (): Promise<boolean> => {
    if (!(await areEmpty())) return false;
    await sleep(timeouts.comeback);
    await controls.endpointsController();
    return areEmpty();
  };

  let races = 0;
  for (let flips = 0; flips < mostFlips && races < racesWanted; flips += 1) {
    await select('nobody');
    const restored = await select('web');
    await sleep(timeouts.poll);
    const emptied = (await history(endpoints)).findLast(isEmpty);
    if (Number(emptied?.metadata.resourceVersion) > restored) races += 1;
    if (await stayEmpty()) break;
  }
  return races;
}
