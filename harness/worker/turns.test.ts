import { setImmediate as settled } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Turns, type Claim } from './turns.ts';

function begin(claims: Record<string, Claim>) {
  const turns = new Turns();
  const running = new Map<string, () => void>();
  const reserved = Object.entries(claims).map(([name, claim]) => ({ name, turn: turns.reserve(claim) }));
  for (const { name, turn } of reserved) void turn(() => new Promise<void>((end) => running.set(name, end)));
  return async (...ending: string[]) => {
    for (const name of ending) {
      running.get(name)();
      running.delete(name);
    }
    await settled();
    return [...running.keys()].toSorted();
  };
}

test('a turn on the spare node waits only for those who watch the nodes, and for the turn before it there', async () => {
  const runningAfter = begin({
    alone: { sharers: true },
    plain: { sharers: undefined },
    watcher: { sharers: undefined, watchesNodes: true },
    restart: { sharers: 'restart', keepsToSpareNode: true },
    trial: { sharers: true, keepsToSpareNode: true },
  });

  expect(await runningAfter()).toEqual(['plain', 'watcher']);
  expect(await runningAfter('watcher')).toEqual(['plain', 'restart']);
  expect(await runningAfter('restart')).toEqual(['plain', 'trial']);
  expect(await runningAfter('plain')).toEqual(['trial']);
  expect(await runningAfter('trial')).toEqual(['alone']);
});

test('a turn that also has a member on the ordinary nodes waits for everyone', async () => {
  const runningAfter = begin({
    plain: { sharers: undefined },
    aside: { sharers: 'restart', keepsToSpareNode: true },
    ordinary: { sharers: 'restart' },
  });

  expect(await runningAfter()).toEqual(['plain']);
  expect(await runningAfter('plain')).toEqual(['aside', 'ordinary']);
});
