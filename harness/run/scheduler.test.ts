import { setImmediate as settled } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { headStartMs, Scheduler } from './scheduler.ts';

function bench(parallel: number, afterwards = async () => {}) {
  const scheduler = new Scheduler(parallel);
  const running = new Map<string, (error?: Error) => void>();
  return {
    add: (name: string, ...exclusive: string[]) =>
      scheduler.schedule(
        {
          prepare: async () => exclusive,
          run: () =>
            new Promise<string>((resolve, reject) =>
              running.set(name, (error) => (error ? reject(error) : resolve(name))),
            ),
        },
        afterwards,
      ),
    end: (name: string, error?: Error) => {
      running.get(name)!(error);
      running.delete(name);
    },
    running: () => settled().then(() => [...running.keys()]),
  };
}

test('runs so many at once, in the order given', async () => {
  const { add, end, running } = bench(2);
  const results = ['a', 'b', 'c', 'd'].map((name) => add(name));
  expect(await running()).toEqual(['a', 'b']);
  end('b');
  expect(await running()).toEqual(['a', 'c']);
  expect(await results[1]).toBe('b');
});

test('work that cannot share waits only for its rival, and holds no slot meanwhile', async () => {
  const { add, end, running } = bench(2);
  void Promise.all([add('first', 'hco'), add('second', 'hco')]);
  expect(await running()).toEqual(['first']);
  void add('bystander', 'ssp');
  expect(await running()).toEqual(['first', 'bystander']);
  end('first');
  expect(await running()).toEqual(['bystander', 'second']);
});

test('locks named twice or in opposite orders do not deadlock', async () => {
  const { add, end, running } = bench(2);
  void Promise.all([add('first', 'a', 'b', 'a'), add('second', 'b', 'a')]);
  expect(await running()).toEqual(['first']);
  end('first');
  expect(await running()).toEqual(['second']);
});

test('work that throws gives back its slot and its lock', async () => {
  const { add, end, running } = bench(1);
  const first = add('first', 'hco');
  void add('second', 'hco');
  await running();
  end('first', new Error('broke'));
  await expect(first).rejects.toThrow('broke');
  expect(await running()).toEqual(['second']);
});

test('tidying up keeps a rival waiting, but nobody else', async () => {
  let tidied: () => void;
  const { add, end, running } = bench(1, () => new Promise<void>((resolve) => (tidied = resolve)));
  void Promise.all([add('first', 'hco'), add('second', 'hco')]);
  await running();
  end('first');
  expect(await running()).toEqual([]);
  void add('bystander');
  expect(await running()).toEqual(['bystander']);
  tidied();
  end('bystander');
  expect(await running()).toEqual(['second']);
});

test.each([
  [[58, 48, 5], 3000],
  [[24, 23], 500],
  [[58, 58, 5], 0],
  [[58], 0],
])('of work that takes %j s, the longest starts %i ms ahead', (durations, expected) => {
  expect(headStartMs(durations.map((seconds) => ({ seconds })))).toBe(expected);
});
