import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import semver from 'semver';
import { EnvironmentError, InputError } from '../../base/errors.ts';
import { runProgram, saidBy } from '../../base/programs.ts';
import { upstreamRelease } from '../../results/releases.ts';
import { condaPrefix, type CondaPackages } from '../conda.ts';
import { oldestRelease, releases, type Release } from '../releases.ts';
import { readBinaries, type Binaries } from './binaries.ts';
import { withScratchFolder } from './image-build.ts';
import type { ImageSource, Planned } from './image-source.ts';
import { nodeImageName as name, officialNodeImage } from './images.ts';
import { buildNodeImage } from './offline/node-image.ts';
import { copyProgram } from './offline/program-image.ts';
import { fingerprint, recipeFingerprint } from './offline/recipe.ts';

/** What kind's nodes are to run: an upstream release, or the user's own build in one of two forms. */
export type Build = { release: Release } | { image: string } | { binaries: Binaries };

export interface NodeImage {
  reference: string;
  /** The upstream release, which decides the kind config. Verdicts go by what the running cluster says. */
  version: string;
  /** By our recipe, which needs a kind config of its own, also when the user hands the image back. */
  builtFromPackages: boolean;
  digests?: Record<string, string>;
}

export function planNodeImage(source: ImageSource, build: Build, registry?: string): Promise<Planned<NodeImage>> {
  if ('release' in build) return ofRelease(source, build.release, registry);
  return 'image' in build ? ofImage(source, build.image) : ofBinaries(source, build.binaries);
}

/** What would tell a cluster of this build from any other. A release has nothing but its version. */
export async function digestsOf(build: Build, source: ImageSource): Promise<NodeImage['digests']> {
  if ('release' in build) return undefined;
  return 'image' in build ? { image: await source.current(build.image) } : build.binaries.digests;
}

async function ofRelease(source: ImageSource, release: Release, registry?: string): Promise<Planned<NodeImage>> {
  const { invocation, engine } = source;
  const { version } = release;
  const official = officialNodeImage(release, registry);
  // An image that was carried over with save and load has lost its digest.
  const byTag = officialNodeImage({ ...release, digest: undefined }, registry);
  const reference = (await source.offers(official)) ? official : (await source.holds(byTag)) && byTag;
  if (reference) {
    if (reference === byTag)
      invocation.progress.say(`No digest vouches for ${version}, so it runs by its tag: ${byTag}`);
    return { name, fromPackages: false, make: async () => ({ reference, version, builtFromPackages: false }) };
  }
  const tag = `localhost/kube-relapse/node:v${version}-${recipeFingerprint()}`;
  const packages: CondaPackages = [`kubernetes-server=${version}`, `kubernetes-client=${version}`];
  const toBuild = (await engine.hasImage(tag)) ? undefined : [packages];
  if (toBuild && !release.packaged) {
    const packaged = releases.filter((one) => one.packaged).map((one) => one.version);
    invocation.progress.say(`conda-forge may have no ${version}. It is known to have ${packaged.join(', ')}.`);
  }
  const make = async (): Promise<NodeImage> => {
    if (toBuild) {
      const folder = join(await condaPrefix(invocation, packages), 'bin');
      await buildNodeImage(invocation, engine, { tag, version, folder, kubectl: join(folder, 'kubectl') });
    }
    return { reference: tag, version, builtFromPackages: true };
  };
  return { name, fromPackages: true, toBuild, make };
}

async function ofImage(source: ImageSource, image: string): Promise<Planned<NodeImage>> {
  const digests = { image: await source.current(image) };
  const found = await lookInside(source, image);
  return { name, fromPackages: false, make: async () => ({ reference: image, digests, ...found }) };
}

async function ofBinaries(source: ImageSource, { folder, digests }: Binaries): Promise<Planned<NodeImage>> {
  const { invocation, engine } = source;
  const tag = `localhost/kube-relapse/node:own-${fingerprint(...Object.values(digests))}-${recipeFingerprint()}`;
  const found = async (): Promise<NodeImage> => ({ reference: tag, digests, ...(await lookInside(source, tag)) });
  if (await engine.hasImage(tag)) return { name, fromPackages: true, make: found };
  if (process.platform !== 'linux') {
    throw new EnvironmentError(
      'Building a node image needs Debian or Ubuntu. Make one with "kind build node-image", and pass --node-image.',
    );
  }
  const version = await versionOfKubeadm(join(folder, 'kubeadm'));
  const nearest = releases.findLast((one) => one.packaged && semver.minor(one.version) <= semver.minor(version));
  const client: CondaPackages = [`kubernetes-client=${nearest?.version}`];
  const make = async (): Promise<NodeImage> => {
    const kubectl = join(digests.kubectl ? folder : join(await condaPrefix(invocation, client), 'bin'), 'kubectl');
    await buildNodeImage(invocation, engine, { tag, version, folder, kubectl });
    if (!isDeepStrictEqual((await readBinaries(folder)).digests, digests)) {
      await engine.run(['rmi', tag]);
      throw new EnvironmentError(`The programs in ${folder} changed while the node image was built. Run it again.`);
    }
    return found();
  };
  return { name, fromPackages: true, toBuild: digests.kubectl ? [] : [client], make };
}

async function lookInside({ engine }: ImageSource, image: string): Promise<Omit<NodeImage, 'reference'>> {
  const script =
    'kubelet --version >/dev/null && kubeadm version --output=short && if [ -e /kind/import-images ]; then echo ours; fi';
  const said = await engine
    .run(['run', '--rm', '--network=none', '--entrypoint=sh', image, '-c', script], { errorLines: 3 })
    .catch((error: unknown) => {
      throw new InputError(
        `kubeadm or the kubelet does not run in ${image}: ${saidBy(error)}\nName a kind node image for this machine's architecture.`,
      );
    });
  const [version = '', ours] = said.split('\n');
  return { version: supported(version, image), builtFromPackages: ours !== undefined };
}

function versionOfKubeadm(file: string): Promise<string> {
  return withScratchFolder(async (folder) => {
    const copy = join(folder, 'kubeadm');
    await copyProgram(file, copy);
    const said = await runProgram(copy, ['version', '--output=short'], { errorLines: 3 }).catch((error: unknown) => {
      throw new EnvironmentError(`${file} does not run on this machine: ${saidBy(error)}`);
    });
    return supported(said, file);
  });
}

function supported(version: string, owner: string): string {
  const release = upstreamRelease(version);
  if (release && semver.gte(release, oldestRelease)) return release;
  throw new InputError(
    `${owner} gives its version as "${version}". It must be ${oldestRelease} or later, with any suffix; ` +
      'a build from source takes it from KUBE_GIT_VERSION.',
  );
}
