import { Pod } from 'kube-relapse';
import { expect, test } from 'vitest';
import { delayOf } from './restart-delays.ts';
import { restartsIn, secondsIn } from './restarts.ts';

type Run = [from: number, to: number];

const at = (seconds: number) => new Date(seconds * 1000).toISOString().replace('.000', '');
const ended = ([from, to]: Run) => ({ terminated: { exitCode: 1, startedAt: at(from), finishedAt: at(to) } });
const version = (state: object, last?: Run) =>
  ({ ...Pod, metadata: {}, status: { containerStatuses: [{ state, lastState: last ? ended(last) : {} }] } }) as Pod;
const running = (from: number, last?: Run) => version({ running: { startedAt: at(from) } }, last);
const backingOff = (delay: string, last: Run) =>
  version(
    { waiting: { reason: 'CrashLoopBackOff', message: `back-off ${delay} restarting failed container=main` } },
    last,
  );

test('each delay goes with the run before it', () => {
  const versions = [
    { ...Pod, metadata: {} },
    running(0),
    running(3, [0, 2]),
    backingOff('10s', [3, 4]),
    backingOff('10s', [3, 4]),
    running(15, [3, 4]),
    backingOff('1m20s', [15, 20]),
    running(101, [15, 20]),
  ];
  expect(restartsIn(versions)).toMatchObject([
    { ranFor: 2, nominal: undefined, waited: 1 },
    { ranFor: 1, nominal: 10, waited: 11 },
    { ranFor: 5, nominal: 80, waited: 81 },
  ]);
});

test('a run too short to be seen running still counts', () => {
  const versions = [backingOff('10s', [0, 0]), version(ended([10, 10]), [0, 0]), backingOff('20s', [10, 10])];
  expect(restartsIn(versions)).toMatchObject([{ ranFor: 0, nominal: 10, waited: 10 }]);
});

test('delays on either side of a run that was never published are not taken for neighbours', () => {
  const counted = (restartCount: number, pod: Pod) => {
    pod.status!.containerStatuses![0]!.restartCount = restartCount;
    return pod;
  };
  const versions = [
    counted(1, backingOff('10s', [1, 1])),
    counted(3, backingOff('40s', [31, 31])),
    counted(5, running(151, [71, 71])),
  ];
  expect(restartsIn(versions)).toMatchObject([
    { count: 4, ranFor: 0, nominal: 40, waited: 40 },
    { count: 5, ranFor: 0, nominal: undefined, waited: 80 },
  ]);
});

test('a delay that is not over is no restart', () => {
  expect(restartsIn([running(0), backingOff('10s', [0, 1])])).toEqual([]);
});

test.each([
  [20, 20],
  [19, 20],
  [27, 20],
  [11, 11],
])('with no announcement, a wait of %i s where 20 s is likeliest shows a delay of %i s', (waited, delay) => {
  expect(delayOf({ count: 3, ranFor: 0, waited }, 20)).toBe(delay);
});

test('a wait that is much too long says nothing, unless the delay was announced', () => {
  expect(() => delayOf({ count: 3, ranFor: 0, waited: 28 }, 20)).toThrow('took 28 s and announced no delay');
  expect(delayOf({ count: 3, ranFor: 0, waited: 28, nominal: 10 }, 20)).toBe(10);
});

test('Go durations are read', () => {
  expect(['10s', '2m40s', '5m0s', '1h0m0.5s'].map(secondsIn)).toEqual([10, 160, 300, 3600.5]);
});
