import { check, expect } from 'kube-relapse';
import { bugzilla } from '../reports.ts';
import { stockNode } from './restart-caps.ts';
import { announcing, delayOf, usualDelay } from './restart-delays.ts';
import { crashUntil, type Restart } from './restarts.ts';

const fromTheLongRun = (restarts: Restart[]): Restart[] =>
  restarts.filter((_, index) => restarts.slice(0, index + 1).some(({ ranFor }) => ranFor >= 600));

export default check(
  {
    id: 'kubelet/restart-delay-resets',
    rule: 'After a container has run for ten minutes, its restart delay starts again from the shortest.',
    reports: [bugzilla(2151248)],
    seconds: 665,
    slow: true,
    needs: [stockNode],
    faults: [
      announcing((restartCount) => 10 * 2 ** (restartCount - 1), {
        name: 'the delay is never reset',
        breaks: 'the delay starts again',
        shows: /the first delay after the long run/,
      }),
    ],
  },
  async (scene) => {
    const pod = { fixture: 'recovering', nodeName: scene.use(stockNode).nodeName, seconds: 700 };

    const restarts = await crashUntil(
      scene,
      pod,
      'it crashes twice after a long run',
      (seen) => fromTheLongRun(seen).length >= 2,
    );

    const earlier = restarts.slice(0, -fromTheLongRun(restarts).length).filter(({ count }) => count > 1);
    const shortest = await scene.given('the delay had grown before the long run', () => {
      const delays = earlier.map((restart) => delayOf(restart, usualDelay(restart.count)));
      expect(new Set(delays).size).toBeGreaterThan(1);
      return Math.min(...delays);
    });
    const [atOnce, next] = fromTheLongRun(restarts) as [Restart, Restart];
    await scene.verify('the delay starts again', () =>
      expect(atOnce.nominal ?? delayOf(next, shortest), 'the first delay after the long run').toBe(shortest),
    );
  },
);
