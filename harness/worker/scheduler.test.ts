import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { Pace } from './pace/pace.ts';
import { Scheduler } from './scheduler.ts';

function bench(parallel: number, { afterwards = async () => {} } = {}) {
  const scheduler = new Scheduler(new Pace(parallel));
  const running = new Map<string, (error?: Error) => void>();
  const add = (name: string, { exclusive = [] as string[], ...load } = {}) =>
    scheduler.schedule(
      {
        seconds: 1,
        startsPods: false,
        opened: Promise.resolve(true),
        startingPods: () => [],
        startedPods: () => [],
        prepare: async () => exclusive,
        run: () =>
          new Promise<string>((resolve, reject) =>
            running.set(name, (error) => (error ? reject(error) : resolve(name))),
          ),
        ...load,
      },
      afterwards,
    );
  return {
    add,
    end: (name: string, error?: Error) => {
      running.get(name)!(error);
      running.delete(name);
    },
    /** These come to be running, and no more a little later. */
    runs: async (...names: string[]) => {
      await expect.poll(() => [...running.keys()], { timeout: 10_000 }).toEqual(names);
      await sleep(150);
      expect([...running.keys()]).toEqual(names);
    },
    count: () => running.size,
  };
}

const hco = { exclusive: ['hco'] };

test('runs at most so many at once, the longest first', async () => {
  const { add, end, runs } = bench(2);
  const results = Object.entries({ a: 1, b: 9, c: 5, d: 3 }).map(([name, seconds]) => add(name, { seconds }));
  await runs('b', 'c');
  end('b');
  await runs('c', 'd');
  expect(await results[1]).toBe('b');
});

test('short work that must go one by one starts as early as one piece of its whole length', async () => {
  const { add, end, runs } = bench(1);
  void add('middling', { seconds: 5 });
  for (const name of ['a', 'b', 'c']) void add(name, { seconds: 2, ...hco });
  await runs('a');
  end('a');
  await runs('middling');
});

test('work with time to spare prepares only when the longest has had a head start for its pods', async () => {
  const { add, runs } = bench(9);
  const prepare = vi.fn(async () => []);
  void add('short', { prepare });
  void add('long', { seconds: 40, startsPods: true });
  void add('nearly as long', { seconds: 38 });
  await runs('long', 'nearly as long');
  expect(prepare).not.toHaveBeenCalled();
  await runs('long', 'nearly as long', 'short');
});

test('work with time to spare starts no pod while one of the longest is starting', async () => {
  const { add, runs } = bench(9);
  let pods: string[] = [];
  void add('long', { seconds: 40, startsPods: true, startingPods: () => pods });
  await runs('long');
  pods = ['retry'];
  void add('short', { startsPods: true });
  await sleep(3000);
  await runs('long');
  pods = [];
  await runs('long', 'short');
});

test('a pod of the longest work that never starts holds the others up only until it is late', async () => {
  const { add, runs } = bench(9);
  void add('long', { seconds: 600, startsPods: true, startingPods: () => ['stuck'] });
  void add('short', { startsPods: true });
  await runs('long', 'short');
});

test('nothing is held back for a head start when there is enough work to outlast the longest', async () => {
  const { add } = bench(1);
  const prepare = vi.fn(async () => []);
  void add('long', { seconds: 40, startsPods: true });
  for (let index = 0; index < 100; index += 1) void add(`short ${index}`, { prepare });
  await expect.poll(() => prepare.mock.calls.length, { timeout: 2000 }).toBe(100);
});

test('longer work keeps its place while it finds its needs', async () => {
  const { add, runs } = bench(1);
  void add('short');
  void add('long', { seconds: 9, prepare: () => sleep(200, []) });
  await runs('long');
});

test('work that starts no pod does not wait behind pods that are slow to start', async () => {
  const { add, runs } = bench(9);
  const crowd = Array.from({ length: 30 }, (_, index) => `pod-${index}`);
  void add('crowd', { seconds: 9, startsPods: true, startingPods: () => crowd });
  void add('one more pod', { seconds: 5, startsPods: true });
  void add('a dry run');
  await runs('crowd', 'a dry run');
  crowd.length = 0;
  await runs('crowd', 'a dry run', 'one more pod');
});

test('a control plane that is slower than it was slows everything down', async () => {
  const { add, count } = bench(99);
  // oxlint-disable-next-line unicorn/no-thenable -- the time must run from when the pace begins to wait
  const openingIn = (ms: number) => ({ then: (opened) => void sleep(ms, true).then(opened) });
  for (let index = 0; index < 20; index += 1) void add(String(index), { opened: openingIn(index === 0 ? 0 : 200) });
  await sleep(1000);
  expect(count()).toBeGreaterThan(0);
  expect(count()).toBeLessThan(5);
});

test('once work opens very late, no more starts until some has ended', async () => {
  const { add, end, count } = bench(99);
  let open: (opened: boolean) => void;
  for (let index = 0; index < 9; index += 1) void add(String(index), { seconds: 9 });
  void add('late', { seconds: 5, opened: new Promise<boolean>((resolve) => (open = resolve)) });
  void add('held back');
  await expect.poll(count).toBe(10);
  await sleep(1100);
  open(true);
  await sleep(2200);
  expect(count()).toBe(10);
  end('0');
  end('1');
  await expect.poll(count).toBe(9);
});

test('work that cannot share waits only for its rival, and holds no place meanwhile', async () => {
  const { add, end, runs } = bench(2);
  void Promise.all([add('first', hco), add('second', hco)]);
  await runs('first');
  void add('bystander', { exclusive: ['ssp'] });
  await runs('first', 'bystander');
  end('first');
  await runs('bystander', 'second');
});

test('locks named twice or in opposite orders do not deadlock', async () => {
  const { add, end, runs } = bench(2);
  void Promise.all([add('first', { exclusive: ['a', 'b', 'a'] }), add('second', { exclusive: ['b', 'a'] })]);
  await runs('first');
  end('first');
  await runs('second');
});

test('work that throws gives back its place and its lock', async () => {
  const { add, end, runs } = bench(1);
  const first = add('first', hco);
  void add('second', hco);
  await runs('first');
  end('first', new Error('broke'));
  await expect(first).rejects.toThrow('broke');
  await runs('second');
});

test('tidying up keeps a rival waiting, but nobody else', async () => {
  let tidied: () => void;
  const { add, end, runs } = bench(1, { afterwards: () => new Promise<void>((resolve) => (tidied = resolve)) });
  void Promise.all([add('first', hco), add('second', hco)]);
  await runs('first');
  end('first');
  await runs();
  void add('bystander');
  await runs('bystander');
  tidied();
  end('bystander');
  await runs('second');
});
