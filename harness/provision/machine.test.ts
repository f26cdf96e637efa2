import { expect, test } from 'vitest';
import { isOnALocalLink } from './machine.ts';

test('an address that only a router could reach is on no local link', () => {
  expect(['127.0.0.2', '203.0.113.9'].map(isOnALocalLink)).toEqual([true, false]);
});
