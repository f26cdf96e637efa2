import { join } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { saidBy } from '../../base/programs.ts';
import { condaPrefix, type CondaPackages } from '../conda.ts';
import { kindFor, releases, supported, type Release } from '../releases.ts';
import type { Binaries } from './binaries.ts';
import type { ImageSource, Planned } from './image-source.ts';
import { nodeImageName as name, officialNodeImage } from './images.ts';
import { buildNodeImage } from './offline/node-image.ts';
import { planOwnBuild } from './offline/own-build.ts';
import { recipeFingerprint } from './offline/recipe.ts';

/** What the nodes are to run: an upstream release, or the user's own build as an image or as programs. */
export type Build = { release: Release } | { image: string } | { binaries: Binaries };

export interface NodeImage {
  reference: string;
  /** The upstream release, which decides the kind config. Verdicts go by what the running cluster says. */
  version: string;
  /** By our recipe, which needs a kind config of its own, also when the user hands the image back. */
  builtFromPackages: boolean;
  digests?: Record<string, string>;
}

export interface PlannedNode extends Planned<NodeImage> {
  /** The oldest kind that starts it. MicroShift needs none. */
  kindVersion?: string;
}

export function planNodeImage(source: ImageSource, build: Build, registry?: string): Promise<PlannedNode> {
  if ('release' in build) return ofRelease(source, build.release, registry);
  return 'image' in build ? ofImage(source, build.image) : ofBinaries(source, build.binaries);
}

/** What would tell a cluster of this build from any other. A release has nothing but its version. */
export async function digestsOf(build: Build, source: ImageSource): Promise<NodeImage['digests']> {
  if ('release' in build) return undefined;
  return 'image' in build ? { image: await source.current(build.image) } : build.binaries.digests;
}

async function ofRelease(source: ImageSource, release: Release, registry?: string): Promise<PlannedNode> {
  const { invocation, engine } = source;
  const { version } = release;
  const official = officialNodeImage(release, registry);
  // An image that was carried over with save and load has lost its digest.
  const byTag = officialNodeImage({ ...release, digest: undefined }, registry);
  const reference = (await source.offers(official)) ? official : (await source.holds(byTag)) && byTag;
  if (reference) {
    if (reference === byTag)
      invocation.progress.say(`No digest vouches for ${version}, so it runs by its tag: ${byTag}`);
    const { containerd, builtFromPackages } = await lookInside(source, reference);
    const kindVersion = kindFor(version, containerd);
    const make = async (): Promise<NodeImage> => ({ reference, version, builtFromPackages });
    return { name, fromPackages: false, kindVersion, make };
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
      const programs = ['kubeadm', 'kubelet', 'kubectl'].map((program) => join(folder, program));
      await buildNodeImage(invocation, engine, { tag, version, programs, controlPlane: { folder, ownEtcd: false } });
    }
    return { reference: tag, version, builtFromPackages: true };
  };
  return { name, fromPackages: true, kindVersion: kindFor(version), toBuild, make };
}

async function ofImage(source: ImageSource, image: string): Promise<PlannedNode> {
  const digests = { image: await source.current(image) };
  const { kubeadm, containerd, builtFromPackages } = await lookInside(source, image);
  const version = supported(kubeadm, image);
  const make = async (): Promise<NodeImage> => ({ reference: image, digests, version, builtFromPackages });
  return { name, fromPackages: false, kindVersion: kindFor(version, containerd), make };
}

async function ofBinaries(source: ImageSource, binaries: Binaries): Promise<PlannedNode> {
  const { digests } = binaries;
  const { tag, version, containerd, toBuild, build } = await planOwnBuild(source, binaries);
  const make = async (): Promise<NodeImage> => {
    await build();
    return { reference: tag, digests, version, builtFromPackages: true };
  };
  const kindVersion = digests.microshift ? undefined : kindFor(version, containerd);
  return { name, fromPackages: true, kindVersion, toBuild, make };
}

async function lookInside(
  { engine }: ImageSource,
  image: string,
): Promise<{ kubeadm: string; containerd?: string; builtFromPackages: boolean }> {
  const script =
    'kubelet --version >/dev/null && kubeadm version --output=short && containerd --version && if [ -e /kind/import-images ]; then echo ours; fi';
  const said = await engine
    .run(['run', '--rm', '--network=none', '--entrypoint=sh', image, '-c', script], { errorLines: 3 })
    .catch((error: unknown) => {
      throw new InputError(
        `kubeadm or the kubelet does not run in ${image}: ${saidBy(error)}\nName a kind node image for this machine's architecture.`,
      );
    });
  const [kubeadm = '', containerd] = said.split('\n');
  return { kubeadm, containerd, builtFromPackages: said.endsWith('\nours') };
}
