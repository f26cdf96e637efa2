import { expect, test } from 'vitest';
import { kindFor, releaseNamed, releases } from './releases.ts';

test.each([
  ['v1.32.2', '1.32.2'],
  ['1.34', '1.34.3'],
  ['1.30', '1.30.3'],
  ['1.33.2', '1.33.2'],
  ['1.37.0', '1.37.0'],
])('%s is the release %s', (name, version) => expect(releaseNamed(name).version).toBe(version));

test.each(['1.28.9', '1.3', '1.99', '1.34.03', '1.34.3-acme.1', 'latest', ''])(
  '"%s" is refused, with those known',
  (name) => {
    for (const { version } of releases) expect(() => releaseNamed(name)).toThrow(version);
  },
);

test('every listed release has a digest, and 1.36 needs a newer kind', () => {
  for (const { digest } of releases) expect(digest).toMatch(/^[0-9a-f]{64}$/);
  expect(['1.35.9', '1.36.0'].map(kindFor)).toEqual(['0.31.0', '0.32.0']);
});
