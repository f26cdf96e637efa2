import { describe, expect, test } from 'vitest';
import {
  atLeast,
  condition,
  describeState,
  empty,
  gone,
  isStale,
  matches,
  phase,
  relevantPart,
  state,
} from './states.ts';

const pod: any = {
  metadata: { name: 'web', finalizers: ['a', 'b'] },
  status: {
    phase: 'Running',
    conditions: [
      { type: 'Initialized', status: 'True' },
      { type: 'Ready', status: 'False', reason: 'Starting' },
    ],
    containerStatuses: [
      { name: 'first', restartCount: 0 },
      { name: 'second', restartCount: 3 },
    ],
  },
};
const containers = (...containerStatuses: object[]) => ({ status: { containerStatuses } });

describe('a pattern', () => {
  test.each<[string, unknown, boolean]>([
    ['a part of the object', phase('Running'), true],
    ['another value', phase('Failed'), false],
    ['a condition wherever it stands', condition('Ready', 'False', { reason: 'Starting' }), true],
    ["a condition with its neighbour's status", condition('Ready'), false],
    ['a condition with another reason', condition('Ready', 'False', { reason: 'Other' }), false],
    ['a condition that is missing', condition('Complete'), false],
    ['a container by name', containers({ name: 'second', restartCount: 3 }), true],
    ['containers in another order', containers({ name: 'second' }, { name: 'first' }), true],
    ["a container with its neighbour's count", containers({ name: 'first', restartCount: 3 }), false],
    ['one container too many', containers({ name: 'first' }, { name: 'third' }), false],
    ['the absence of an absent field', { metadata: { deletionTimestamp: undefined } }, true],
    ['the absence of a present field', { status: { phase: undefined } }, false],
    ['the absence of a field that is zero', containers({ name: 'first', restartCount: undefined }), false],
    ['a field under an absent parent', { spec: { nodeName: 'one' } }, false],
    ['a whole list with no keys', { metadata: { finalizers: ['a', 'b'] } }, true],
    ['a part of a list with no keys', { metadata: { finalizers: ['a'] } }, false],
    ['an empty list, against a full one', { status: { conditions: [] } }, false],
    ['a matcher that fits', { status: { phase: expect.stringMatching(/^Run/) } }, true],
    ['a matcher on an absent field', { status: { podIP: expect.any(String) } }, false],
  ])('that asks for %s', (_, pattern, expected) => {
    expect(matches<any>(pod, pattern)).toBe(expected);
  });

  test('never matches a deleted object, which only `gone` does', () => {
    const states = [{}, state('anything', () => true), gone];
    expect(states.map((wanted) => matches<any>(undefined, wanted))).toEqual([false, false, true]);
    expect(matches(pod, gone)).toBe(false);
  });

  test('shows only what it asked about', () => {
    expect(relevantPart<any>(pod, condition('Ready'))).toEqual(condition('Ready', 'False'));
    expect(describeState({ podIP: expect.any(String) })).toBe('{ podIP: Any(String) }');
  });
});

describe('a status written for an earlier spec', () => {
  const at = (generation: number, status: object): any => ({ metadata: { generation }, status });
  const ready = (observedGeneration: number) => ({ type: 'Ready', status: 'True', observedGeneration });

  test('is stale, by its own generation or by that of the condition asked about', () => {
    expect(isStale<any>(at(2, { observedGeneration: 1 }), phase('Running'))).toBe(true);
    expect(isStale<any>(at(2, { conditions: [ready(1)] }), condition('Ready'))).toBe(true);
  });

  test('is told from one that is current, silent on generations, or not asked about', () => {
    expect(isStale<any>(at(2, { observedGeneration: 2, conditions: [ready(2)] }), condition('Ready'))).toBe(false);
    expect(isStale<any>(at(2, {}), phase('Running'))).toBe(false);
    expect(isStale<any>(at(2, { conditions: [ready(1)] }), condition('Complete'))).toBe(false);
    expect(isStale<any>(at(2, { observedGeneration: 1 }), { metadata: {} })).toBe(false);
  });

  test('does not count in a collection', () => {
    const items = [at(2, { conditions: [ready(1)] }), at(2, { conditions: [ready(2)] })];
    expect(matches(items, atLeast<any>(1, condition('Ready')))).toBe(true);
    expect(matches(items, atLeast<any>(2, condition('Ready')))).toBe(false);
    expect(matches<unknown[]>(items, empty)).toBe(false);
  });
});

test('a field is absent when its parent is', () => {
  expect(matches<any>({ metadata: {} }, { metadata: { labels: { app: undefined } } })).toBe(true);
  expect(matches<any>({ metadata: {} }, { metadata: { labels: {} } })).toBe(false);
});
