import { expect, test, vi } from 'vitest';
import type { Scene } from '../check/scene.ts';
import { Inconclusive, Violation } from '../judge/outcomes.ts';
import { judge, twice, withFewest, type Finding } from './findings.ts';

test.each([
  [[undefined], []],
  [['it exited', undefined], [{ text: 'it exited', confirmed: false }]],
  [['it exited', 'it exited'], [{ text: 'it exited', confirmed: true }]],
  [['Role acme/a stayed', 'Job acme/b stayed'], [{ text: 'Role acme/a stayed', confirmed: false }]],
  [['Role acme/a; Job acme/b', 'Job acme/b'], [{ text: 'Job acme/b', confirmed: true }]],
])('tries that show %j give %j', async (shown, expected) => {
  const findings: Finding[] = [];
  let tries = 0;
  await twice(findings, async () => shown[tries++]);
  expect([findings, tries]).toEqual([expected, shown.length]);
});

test('a first sighting outlasts trouble in the second try', async () => {
  const findings: Finding[] = [];
  const trial = vi.fn().mockResolvedValueOnce('it exited').mockRejectedValue(new Error('not ready'));
  await expect(twice(findings, trial)).rejects.toThrow('not ready');
  expect(findings).toEqual([{ text: 'it exited', confirmed: false }]);
});

test.each([[['b']], [['a', 'd']], [['a', 'b', 'c', 'd']]])('a change is cut down to %j', async (needed) => {
  const trial = async (parts: string[]) => (needed.every((one) => parts.includes(one)) ? parts.join() : undefined);
  expect(await withFewest(['a', 'b', 'c', 'd'], trial)).toBe(needed.join());
});

test('what shows nothing as a whole is not cut down, and no trial is of nothing', async () => {
  const trial = vi.fn(async (_: string[]) => undefined);
  expect([await withFewest(['a', 'b'], trial), trial.mock.calls]).toEqual([undefined, [[['a', 'b']]]]);
  expect(await withFewest(['a', 'b'], async (parts) => `after ${parts.join()}`)).toBe('after b');
});

test('each finding is a judgement of its own, and only a confirmed one is a violation', async () => {
  const outcomes: Error[] = [];
  const verify = (_: string, body: () => Promise<void>) => body().catch((error: Error) => outcomes.push(error));
  const findings = [
    { text: 'a Role stayed', confirmed: true },
    { text: 'a Job stayed', confirmed: false },
  ];
  await judge({ verify } as unknown as Scene, 'a deletion leaves nothing', findings);
  expect(outcomes.map(({ constructor, message }) => [constructor, message])).toEqual([
    [Violation, 'a Role stayed'],
    [Inconclusive, 'seen once, and not on a second try: a Job stayed'],
  ]);
});
