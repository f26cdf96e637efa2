import { expect, test } from 'vitest';
import { upstreamRelease } from './releases.ts';

test.each([
  ['v1.33.5', '1.33.5'],
  ['1.33.0', '1.33.0'],
  ['v1.33.0-gke.1', '1.33.0'],
  ['v1.33.5+k3s1', '1.33.5'],
  ['v1.33.5-eks-113cf36', '1.33.5'],
  ['v1.33', undefined],
  ['v1.33.5.1', undefined],
  ['build 1.33.5', undefined],
  ['', undefined],
])('%j was made from %s', (version, release) => {
  expect(upstreamRelease(version)).toBe(release);
});
