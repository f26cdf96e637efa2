import { check, expect } from 'kube-relapse';
import { bugzilla } from '../reports.ts';
import { stockNode } from './restart-caps.ts';
import { announcing, delayOf, expectWaitedOut, usualDelay } from './restart-delays.ts';
import { crashUntil, type Restart } from './restarts.ts';

/** A container's first restart comes at once. */
const delayed = (restarts: Restart[]): Restart[] => restarts.filter(({ count }) => count > 1);

export default check(
  {
    id: 'kubelet/restart-delay-doubles',
    rule: 'The kubelet doubles the delay between the restarts of a crashing container.',
    reports: [bugzilla(2151248)],
    seconds: 38,
    fixtures: ['kubelet/crashing.yaml'],
    needs: [stockNode],
    faults: [
      announcing(() => 10, {
        name: 'the delay stays at 10 s',
        breaks: 'the delay doubles',
        shows: /expected 10 to be 20/,
      }),
    ],
  },
  async (scene) => {
    const pod = { fixture: 'crashing', nodeName: scene.use(stockNode).nodeName, seconds: 30 };

    const restarts = await crashUntil(scene, pod, 'it restarts after two delays', (seen) => delayed(seen).length >= 2);

    const [first, second] = delayed(restarts) as [Restart, Restart];
    await scene.verify('the delay doubles', () => {
      expect(first.waited + second.waited, 'seconds waited in all').toBeGreaterThan(1);
      const delay = delayOf(first, usualDelay(first.count));
      expect(delayOf(second, 2 * delay), 'the second delay').toBe(2 * delay);
      expectWaitedOut(first, delay);
      expectWaitedOut(second, 2 * delay);
    });
  },
);
