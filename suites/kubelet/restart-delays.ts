import { expect, Inconclusive, Pod, replay, type Fault, type Proving, type Scene } from 'kube-relapse';
import { crashUntil, type Restart } from './restarts.ts';

/** Timestamps are whole seconds, so a wait may look this much short. */
const roundingSeconds = 1;
/** How late a nudged kubelet starts a container on a busy node. It is less than any delay differs from the next. */
const latenessSeconds = 7;

/** What a stock kubelet waits before a container's restart of this count, with no cap. The first comes at once. */
export function usualDelay(count: number): number {
  return count > 1 ? 10 * 2 ** (count - 2) : 0;
}

/** The delay that the kubelet announced, or where it published none, the one that the wait shows. */
export function delayOf({ nominal, waited }: Restart, likeliest: number): number {
  if (nominal !== undefined) return nominal;
  if (waited < likeliest - roundingSeconds) return waited;
  if (waited <= likeliest + latenessSeconds) return likeliest;
  throw new Inconclusive(
    `the kubelet took ${waited} s and announced no delay, so one of ${likeliest} s cannot be told from a longer one`,
  );
}

export function expectWaitedOut({ waited }: Restart, delay: number): void {
  expect(waited, `seconds waited of a delay of ${delay} s`).toBeGreaterThanOrEqual(delay - roundingSeconds);
}

const clamped = 'the delay is clamped to the cap';

/** Sees a delay that doubling would have taken past the cap. If the kubelet is too late to tell, the next will do. */
export async function verifyCap(
  scene: Scene,
  { nodeName, capSeconds }: { nodeName: string; capSeconds: number },
): Promise<void> {
  const isTelling = ({ count, nominal, waited }: Restart): boolean =>
    nominal === undefined
      ? waited <= capSeconds + latenessSeconds && waited < usualDelay(count) - roundingSeconds
      : nominal !== capSeconds || waited < usualDelay(count) - roundingSeconds;
  const pastTheCap = (restarts: Restart[]): Restart[] => restarts.filter(({ count }) => usualDelay(count) > capSeconds);
  const restarts = await crashUntil(
    scene,
    { fixture: 'crashing', nodeName, seconds: capSeconds * 4 },
    'it restarts after a delay that would have passed the cap',
    (seen) => pastTheCap(seen).some(isTelling) || pastTheCap(seen).length > 1,
  );
  await scene.verify(clamped, () => {
    const capped = pastTheCap(restarts).find(isTelling);
    if (!capped) {
      const waits = pastTheCap(restarts).map(({ waited }) => waited);
      throw new Inconclusive(`the kubelet took ${waits.join(' and ')} s, too long to tell a cap of ${capSeconds} s`);
    }
    expect(delayOf(capped, capSeconds), `the delay after one of ${usualDelay(capped.count - 1)} s`).toBe(capSeconds);
    expectWaitedOut(capped, capSeconds);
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
