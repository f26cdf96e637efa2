import { eventually, history, ownContainers, Pod, state, type Scene, type Watched } from 'kube-relapse';

/** The pause between one run of a container and the next, in seconds. */
export interface Restart {
  /** 1 for a container's first restart. */
  count: number;
  ranFor: number;
  /** What the kubelet announced. The first restart has none, and a busy kubelet may publish none for any other. */
  nominal?: number;
  waited: number;
}

/** Reads a Go duration such as 1m20s. */
export function secondsIn(duration: string): number {
  const units: Record<string, number> = { h: 3600, m: 60, s: 1 };
  return [...duration.matchAll(/([\d.]+)([hms])/g)].reduce(
    (sum, [, count, unit]) => sum + Number(count) * (units[unit ?? ''] ?? 0),
    0,
  );
}

/** A busy kubelet may publish nothing of a whole run, and the runs on either side of it are then no neighbours. */
function sinceTheLastMissedRun(versions: Pod[]): ReturnType<typeof ownContainers> {
  const statuses = versions.flatMap(ownContainers);
  const afterMissedRun = statuses.findLastIndex(({ state: now, restartCount }, index) => {
    const earliestShown = now?.waiting ? restartCount : restartCount - 1;
    return earliestShown > (statuses[index - 1]?.restartCount ?? 0) + 1;
  });
  return statuses.slice(Math.max(afterMissedRun, 0));
}

/** Works out the restarts of a pod's one container from all of the pod's versions, by the node's own clock. */
export function restartsIn(versions: Pod[]): Restart[] {
  // By start time: two runs within one second merge, and the restart between them had no delay to judge.
  const runs = new Map<string, { restarts: number; finishedAt?: string; nominal?: number }>();
  for (const { state: now, lastState, restartCount } of sinceTheLastMissedRun(versions)) {
    for (const run of [lastState?.terminated, now?.terminated, now?.running]) {
      if (!run?.startedAt) continue;
      const restarts = run === lastState?.terminated && !now?.waiting ? restartCount - 1 : restartCount;
      runs.set(run.startedAt, { ...runs.get(run.startedAt), ...run, restarts });
    }
    const delay = /back-off (\S+) restarting/.exec(now?.waiting?.message ?? '')?.[1];
    const last = runs.get(lastState?.terminated?.startedAt ?? '');
    if (delay && last) last.nominal = secondsIn(delay);
  }
  const ordered = [...runs].toSorted(([one], [other]) => one.localeCompare(other));
  const between = (from = '', to = ''): number => (Date.parse(to) - Date.parse(from)) / 1000;
  return ordered.slice(0, -1).map(([startedAt, { restarts, finishedAt, nominal }], index) => ({
    count: restarts + 1,
    ranFor: between(startedAt, finishedAt),
    nominal,
    waited: between(finishedAt, ordered[index + 1]?.[0]),
  }));
}

/** Runs a crashing pod on a node until `enough` restarts have been seen, and resolves to them. */
export async function crashUntil(
  { given, create, shortcut }: Scene,
  pod: { fixture: string; nodeName: string; seconds: number },
  goal: string,
  enough: (restarts: Restart[]) => boolean,
): Promise<Restart[]> {
  const crashing: Watched<Pod> = await create(Pod, pod.fixture, { spec: { nodeName: pod.nodeName } });
  shortcut('The pod is annotated every second, so that the kubelet looks at it on time.');
  crashing.keepNudging();
  return given(goal, async () => {
    const sofar = (): Restart[] => restartsIn(crashing.seen);
    await eventually(
      crashing,
      state('restarted often enough', () => enough(sofar()), sofar),
      { within: pod.seconds * 1000 },
    );
    return restartsIn(await history(crashing));
  });
}
