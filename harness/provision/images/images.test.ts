import { expect, test } from 'vitest';
import { releaseNamed } from '../releases.ts';
import { chosenNodeImage, imageTable, officialNodeImage, stockImages } from './images.ts';

test.each([
  ['docker.io/library/nginx:1', 'library/nginx:1'],
  ['nginx:1.27', 'library/nginx:1.27'],
  ['team/tool:1', 'team/tool:1'],
  ['registry.k8s.io/pause:3.10', 'pause:3.10'],
  ['localhost:5000/team/tool@sha256:abc', 'team/tool@sha256:abc'],
])('--registry redirects %s', (reference, path) => {
  expect(imageTable({ config: { images: { own: reference } }, registry: 'mirror.test/site/' }).own).toBe(
    `mirror.test/site/${path}`,
  );
});

test('--registry redirects the stock images and the node, but not what --image names', () => {
  const registry = 'mirror.test';
  const { workload, helper } = imageTable({ registry, image: { helper: 'other.test/node:1' } });
  expect(workload).toMatch(/^mirror\.test\/library\/busybox:/);
  expect(helper).toBe('other.test/node:1');
  expect(officialNodeImage(releaseNamed('1.34.3'), registry)).toMatch(
    /^mirror\.test\/kindest\/node:v1\.34\.3@sha256:\w{64}$/,
  );
  expect(imageTable({})).toEqual(stockImages);
});

test("kind-node names the node image, and is no pod's", () => {
  const choices = { config: { images: { 'kind-node': 'acme.test/node:1' } }, registry: 'mirror.test' };
  expect(Object.keys(imageTable(choices))).toEqual(['workload', 'helper']);
  expect(chosenNodeImage(choices)).toBe('mirror.test/node:1');
  expect(chosenNodeImage({ image: { 'kind-node': 'acme.test/node:2' } })).toBe('acme.test/node:2');
});
