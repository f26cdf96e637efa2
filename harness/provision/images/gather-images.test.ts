import { existsSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { messageOf } from '../../base/errors.ts';
import { Engine } from '../engine/engine.ts';
import { releaseNamed } from '../releases.ts';
import { onLinux, webServer } from '../testing/machine.ts';
import { machineWithDocker } from '../testing/stand-in-engine.ts';
import { planImages } from './gather-images.ts';
import { buildImage, saveImage } from './image-build.ts';
import { ImageSource, type ImageSourceChoice } from './image-source.ts';
import { planNodeImage } from './node-images.ts';
import { planPodImages } from './pod-images.ts';

async function sourceOn(behaviour: Parameters<typeof machineWithDocker>[0], choice: ImageSourceChoice = 'auto') {
  const machine = machineWithDocker(behaviour);
  return { ...machine, source: new ImageSource(machine.invocation, await Engine.named('docker'), choice) };
}

const release = (version: string) => ({ release: releaseNamed(version) });

test.each([
  ['holds them all', { holds: '*' }, 'auto', 0, []],
  ['can pull them', { pulls: '*' }, 'auto', 3, []],
  ['can pull none', {}, 'auto', 1, ['workload', 'helper', 'kind-node']],
  ['can pull none, and holds the node image', { holds: '*kindest*' }, 'auto', 1, ['workload', 'helper']],
  [
    'can pull none, and holds the node image without its digest',
    { holds: '*kindest*v1.34.3' },
    'auto',
    1,
    ['workload', 'helper'],
  ],
  ['finds no node image of the release', { pulls: '*library*' }, 'auto', 3, ['kind-node']],
  ['is told to stay offline', { holds: '*', pulls: '*' }, 'offline', 0, ['workload', 'helper', 'kind-node']],
] as const)('an engine that %s', async (_, behaviour, choice, pulls, fromPackages) => {
  const { source, calls, said } = await sourceOn(behaviour, choice);
  const plans = [...(await planPodImages(source, {})), await planNodeImage(source, release('1.34.3'))];
  expect(plans.filter((plan) => plan.fromPackages).map(({ name }) => name)).toEqual(fromPackages);
  expect(calls('pull')).toHaveLength(pulls);
  const fellBack = choice === 'auto' && fromPackages.length > 0;
  expect(said.filter((line) => !line.includes('by its tag'))).toEqual(
    fellBack ? [expect.stringMatching(/could not pull .*x509: unknown authority/)] : [],
  );
});

test.each([
  ['--image-source registry', 'registry', {}, /could not pull .*busybox.*x509/],
  [
    "a user's own image",
    'auto',
    { config: { images: { own: 'acme.test/own:1' } } },
    /could not pull acme\.test\/own:1: x509/,
  ],
  [
    "a user's own image, offline",
    'offline',
    { config: { images: { own: 'acme.test/own:1' } } },
    /has no image "acme\.test/,
  ],
] as const)('nothing stands in under %s', async (_, choice, images, message) => {
  const { source } = await sourceOn({}, choice);
  await expect(planPodImages(source, images)).rejects.toThrow(message);
});

test('a release with no pinned digest runs by its tag, and says so', async () => {
  const { source, said } = await sourceOn({ pulls: '*' });
  const node = await (await planNodeImage(source, release('1.33.2'))).make();
  expect(node).toEqual({ reference: 'docker.io/kindest/node:v1.33.2', version: '1.33.2', builtFromPackages: false });
  expect(said).toEqual([expect.stringContaining('runs by its tag')]);
});

test.each([
  ['v1.34.3-acme.1', '1.34.3', false],
  ['v1.33.4+k3s1', '1.33.4', false],
  ['v1.32.2-eks-bc803b4\\nours', '1.32.2', true],
])('a node image in which kubeadm says %s is %s, whatever its tag', async (inside, version, builtFromPackages) => {
  const { source } = await sourceOn({ holds: '*', inside });
  const node = await (await planNodeImage(source, { image: 'acme.test/node:v9' })).make();
  expect(node).toEqual({ reference: 'acme.test/node:v9', version, builtFromPackages, digests: { image: 'sha256:1d' } });
});

test.each(['v1.28.9', 'v0.0.0-master+0123abc', ''])('a node image of "%s" is refused', async (inside) => {
  const { source } = await sourceOn({ holds: '*', inside });
  await expect(planNodeImage(source, { image: 'acme.test/node:v9' })).rejects.toThrow(`its version as "${inside}"`);
});

test('all that a build from packages lacks is named before any of it starts', async () => {
  const { source, calls, stub, folder } = await sourceOn({}, 'offline');
  await expect(planImages(source, release('1.34.3'), {})).rejects.toThrow(
    /(mmdebstrap|Debian).*\n.*micromamba or conda/,
  );

  stub('mmdebstrap', `[ "$1" = --unshare-helper ] || : >'${folder}/started'`);
  await expect(planImages(source, release('1.34.3'), {})).rejects.toThrow('micromamba or conda');
  expect(existsSync(join(folder, 'started'))).toBe(false);
  expect([...calls('import'), ...calls('tag')]).toEqual([]);
});

test('a release that conda-forge lacks stops the build before it starts, with those that it has', async () => {
  onLinux();
  const { source, calls, stub, said } = await sourceOn({ holds: '*/base:*' }, 'offline');
  stub('micromamba', 'echo "kubernetes-server 1.35.2 does not exist" >&2; exit 1');
  await expect(planImages(source, release('1.35.2'), {})).rejects.toThrow(
    /could not get kubernetes-server=1\.35\.2.*does not exist/s,
  );
  expect(said).toContainEqual(expect.stringContaining('known to have 1.29.4'));
  expect(calls('tag')).toEqual([]);
});

test('an archive is saved through a pipe, since Docker from snap cannot write to the cache', async () => {
  const { source, folder } = await sourceOn({});
  const archive = join(folder, '.cache', 'image.tar');
  await saveImage(source.engine, ['acme.test/own:1'], archive);
  expect(readFileSync(archive, 'utf8')).toBe('archive\n');
});

test.each([
  ['refuses it', 500, /could not build the image "held:1":\n.*500/],
  ['fails in it', '{"error":"no space left on device"}\n', /could not build the image "held:1":\n.*no space left/s],
])(
  "a build fails in the daemon's words when that %s, though the tag exists and tc.host names another",
  async (_, reply, message) => {
    const strays: string[] = [];
    const elsewhere = await webServer((path) => String(strays.push(path)));
    const daemon = await webServer((path) => {
      if (path.includes('/build?')) return reply;
      if (path.includes('/containers/')) return '[]';
      return path.includes('/building') ? 404 : '{}';
    });
    const { source, invocation, write, folder } = await sourceOn({ holds: '*', address: `tcp://${daemon}` });
    write('home/.testcontainers.properties', `tc.host=tcp://${elsewhere}\n`);
    vi.stubEnv('HOME', join(folder, 'home'));
    const stage = (context: string) => writeFile(join(context, 'Containerfile'), 'FROM scratch\n');

    expect(await buildImage(invocation, source.engine, { tag: 'held:1', stage }).catch(messageOf)).toMatch(message);
    expect(strays).toEqual([]);
  },
);

describe('a tag that the engine holds', () => {
  const image = 'acme.test/node:nightly';
  const pulledBefore = { holds: '*', repoDigests: ['acme.test/node@sha256:0a'] };
  const inRegistry = (created: string) => vi.stubEnv('PULLED_IMAGE', JSON.stringify([{ Id: '2e', Created: created }]));
  const judged = async (source: ImageSource) => (await (await planNodeImage(source, { image })).make()).digests?.image;

  test("is pulled again, so that today's build is judged", async () => {
    const { source } = await sourceOn({ ...pulledBefore, pulls: '*' });
    inRegistry('2026-01-03T00:00:00Z');
    expect(await judged(source)).toBe('sha256:2e');
  });

  test('is refused if the registry cannot say what it names today', async () => {
    const { source } = await sourceOn(pulledBefore);
    await expect(judged(source)).rejects.toThrow(/x509.*may be an earlier build/s);
  });

  test("is refused, and keeps its image, if that is newer than the registry's", async () => {
    const { source, calls } = await sourceOn({ ...pulledBefore, pulls: '*' });
    inRegistry('2026-01-01T00:00:00Z');
    await expect(judged(source)).rejects.toThrow('names two builds');
    expect(calls('tag')).toEqual([`tag sha256:1d ${image}`]);
  });

  test.each([
    ['was built here', { holds: '*', pulls: '*' }, 'auto', 0],
    ['is in no registry', { ...pulledBefore, refusal: 'manifest unknown' }, 'auto', 1],
    ['may not be pulled', pulledBefore, 'offline', 0],
  ] as const)('is used as it is if it %s', async (_, behaviour, choice, pulls) => {
    const { source, calls } = await sourceOn(behaviour, choice);
    expect([await judged(source), calls('pull').length]).toEqual(['sha256:1d', pulls]);
  });
});

test('a pull that breaks off is tried once more before an image is built in its place', async () => {
  const { source, calls } = await sourceOn({ refusal: 'unexpected EOF' });
  expect(await source.offers('acme.test/own:1')).toBe(false);
  expect(calls('pull')).toHaveLength(2);
});
