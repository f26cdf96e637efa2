import { expect, test } from 'vitest';
import { releaseNamed } from '../releases.ts';
import { bareMachine, webServer } from '../testing/machine.ts';
import { chooseImageSource } from './image-source.ts';
import { imageTable, officialNodeImage, stockImages } from './images.ts';

test.each([
  ['docker.io/library/nginx:1', 'library/nginx:1'],
  ['nginx:1.27', 'library/nginx:1.27'],
  ['team/tool:1', 'team/tool:1'],
  ['registry.k8s.io/pause:3.10', 'pause:3.10'],
  ['localhost:5000/team/tool@sha256:abc', 'team/tool@sha256:abc'],
])('--registry redirects %s', (reference, path) => {
  expect(imageTable({ added: { own: reference }, registry: 'mirror.test/site/' }).own).toBe(`mirror.test/site/${path}`);
});

test('--registry redirects the stock images and the node, but not what --image names', () => {
  const registry = 'mirror.test';
  const { workload, helper } = imageTable({ registry, replaced: { helper: 'other.test/node:1' } });
  expect(workload).toMatch(/^mirror\.test\/library\/busybox:/);
  expect(helper).toBe('other.test/node:1');
  expect(officialNodeImage(releaseNamed('1.34.3'), registry)).toMatch(
    /^mirror\.test\/kindest\/node:v1\.34\.3@sha256:\w{64}$/,
  );
  expect(imageTable({})).toEqual(stockImages);
});

test.each([
  [200, 'registry'],
  [401, 'registry'],
  [403, 'offline'],
  [503, 'offline'],
])('a registry that says %i means %s', async (status, source) => {
  const { invocation, said } = bareMachine();
  const host = await webServer((path) => (path === '/v2/' ? status : 404));
  expect(await chooseImageSource(invocation, 'auto', `${host}/site`)).toBe(source);
  expect(said).toEqual([expect.stringContaining(host)]);
});

test('a source that was chosen asks no registry', async () => {
  const asked: string[] = [];
  const host = await webServer((path) => String(asked.push(path)));
  expect(await chooseImageSource(bareMachine().invocation, 'offline', host)).toBe('offline');
  expect(asked).toEqual([]);
});
