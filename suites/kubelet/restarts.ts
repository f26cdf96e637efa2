import {
  eventually,
  expect,
  history,
  Inconclusive,
  ownContainers,
  Pod,
  replay,
  state,
  type Fault,
  type Proving,
  type Scene,
  type Watched,
} from 'kube-relapse';

/** The pause between one run of a container and the next, in seconds. */
export interface Restart {
  ranFor: number;
  /** What the kubelet announced. The first restart, and the first after a reset, have none. */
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
  const runs = new Map<string, { finishedAt?: string; nominal?: number }>();
  for (const { state: now, lastState } of sinceTheLastMissedRun(versions)) {
    for (const run of [lastState?.terminated, now?.terminated, now?.running]) {
      if (!run?.startedAt) continue;
      runs.set(run.startedAt, { ...runs.get(run.startedAt), ...run });
    }
    const delay = /back-off (\S+) restarting/.exec(now?.waiting?.message ?? '')?.[1];
    const last = runs.get(lastState?.terminated?.startedAt ?? '');
    if (delay && last) last.nominal = secondsIn(delay);
  }
  const ordered = [...runs].toSorted(([one], [other]) => one.localeCompare(other));
  const between = (from = '', to = ''): number => (Date.parse(to) - Date.parse(from)) / 1000;
  return ordered.slice(0, -1).map(([startedAt, { finishedAt, nominal }], index) => ({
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

export function announced({ nominal, waited }: Restart): number {
  if (nominal === undefined) throw new Inconclusive(`the kubelet's announcement of a ${waited} s delay was not seen`);
  return nominal;
}

/** The delay was real. Timestamps are whole seconds, so it may look one short. */
export function expectWaitedOut(restart: Restart): void {
  expect(restart.waited, `seconds waited after announcing ${restart.nominal} s`).toBeGreaterThanOrEqual(
    announced(restart) - 1,
  );
}

const clamped = 'the delay is clamped to the cap';

/** Sees the first delay that doubling would have taken past the cap. */
export async function verifyCap(
  scene: Scene,
  { nodeName, capSeconds }: { nodeName: string; capSeconds: number },
): Promise<void> {
  const lastUnclamped = (restarts: Restart[]): number =>
    restarts.findIndex(({ nominal = 0 }) => nominal * 2 > capSeconds);
  const restarts = await crashUntil(
    scene,
    { fixture: 'crashing', nodeName, seconds: capSeconds * 3 },
    'it restarts after a delay that would have passed the cap',
    (seen) => lastUnclamped(seen) >= 0 && lastUnclamped(seen) < seen.length - 1,
  );
  const [before, after] = restarts.slice(lastUnclamped(restarts)) as [Restart, Restart];
  await scene.verify(clamped, () => {
    expect(announced(after), `the delay after one of ${before.nominal} s`).toBe(capSeconds);
    expectWaitedOut(after);
    if (after.waited >= (before.nominal ?? 0) * 2 - 1) {
      throw new Inconclusive(
        `the kubelet announced ${capSeconds} s but took ${after.waited} s, as long as with no cap`,
      );
    }
  });
}

/** A replay in which the kubelet announces other delays, chosen by the number of restarts so far. */
export function announcing(seconds: (restartCount: number) => number, proving: Proving): Fault {
  return replay(Pod, {
    ...proving,
    edit({ status }) {
      for (const { state: now, restartCount } of status?.containerStatuses ?? []) {
        if (now?.waiting?.message)
          now.waiting.message = now.waiting.message.replace(/back-off \S+/, `back-off ${seconds(restartCount)}s`);
      }
    },
  });
}

export const withNoCap: Fault = announcing((restartCount) => 10 * 2 ** (restartCount - 1), {
  name: 'the delay goes on doubling',
  breaks: clamped,
  shows: /the delay after one of/,
});
