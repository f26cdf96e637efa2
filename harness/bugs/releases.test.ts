import { expect, test } from 'vitest';
import { listing } from './releases.ts';

test.each([
  ['v1.33.5', 'measured'],
  ['1.33.0', 'measured'],
  ['v1.33.0-gke.1', 'measured'],
  ['v1.33.5+k3s1', 'measured'],
  ['v1.33.5-eks-113cf36', 'measured'],
  ['v1.33.6', 'read'],
  ['v1.34.0-gke.1', undefined],
  ['v1.33', undefined],
  ['v1.33.5.1', undefined],
  ['build 1.33.5', undefined],
  ['', undefined],
])('%j is listed as %s', (version, grounds) => {
  expect(listing({ component: 'kubelet', measured: '1.33.0 - 1.33.5', read: '<1.34.0' }, version)).toBe(grounds);
});

test.each([undefined, '', ' ', 'not a range'])('the range %j lists nothing', (range) => {
  expect(listing({ component: 'kubelet', measured: range, read: range }, 'v1.33.5')).toBeUndefined();
});
