import { expect, test } from 'vitest';
import { kindFor, releaseNamed, releases } from './releases.ts';

test.each([
  ['v1.32.2', '1.32.2'],
  ['1.34', '1.34.3'],
  ['1.30', '1.30.3'],
  ['1.33.2', '1.33.2'],
  ['1.35', '1.35.8'],
  ['1.37', '1.37.0'],
  ['1.37.3', '1.37.3'],
  ['latest', '1.38.0'],
])('%s is the release %s', (name, version) => expect(releaseNamed(name).version).toBe(version));

test.each(['1.28.9', '1.3', '1.99', '1.34.03', '1.34.3-acme.1', 'newest', ''])(
  '"%s" is refused, with those known',
  (name) => {
    expect(() => releaseNamed(name)).toThrow(/1\.29, .* 1\.38, latest/);
  },
);

test('every listed release has a digest', () => {
  for (const { digest } of releases) expect(digest).toMatch(/^[0-9a-f]{64}$/);
});

test.each([
  ['1.36.2', undefined, '0.31.0'],
  ['1.35.0', 'containerd github.com/containerd/containerd/v2 v2.2.0 1c4457e', '0.31.0'],
  ['1.33.12', 'containerd github.com/containerd/containerd/v2 v2.3.1 64b425c', '0.32.0'],
  ['1.37.0', undefined, '0.33.0'],
])('%s with %s needs kind %s', (version, containerd, kind) => expect(kindFor(version, containerd)).toBe(kind));
