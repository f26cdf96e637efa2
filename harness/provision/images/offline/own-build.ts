import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import semver from 'semver';
import { EnvironmentError, InputError } from '../../../base/errors.ts';
import { runProgram, saidBy } from '../../../base/programs.ts';
import { carriedBy } from '../../../bugs/minors.ts';
import { condaPrefix, type CondaPackages } from '../../conda.ts';
import { releases, supported } from '../../releases.ts';
import { readBinaries, runtimePrograms, type Binaries } from '../binaries.ts';
import { withScratchFolder } from '../image-build.ts';
import type { ImageSource } from '../image-source.ts';
import { buildNodeImage } from './node-image.ts';
import { copyProgram } from './program-image.ts';
import { fingerprint, recipeFingerprint } from './recipe.ts';

interface OwnBuild {
  tag: string;
  /** Of Kubernetes. For MicroShift, that of the kubelet on its second node. */
  version: string;
  /** What the folder's own containerd says of its version. */
  containerd?: string;
  toBuild?: CondaPackages[];
  build: () => Promise<void>;
}

/** The node image for a folder of programs. Those that a node needs and the folder may lack come from conda-forge. */
export async function planOwnBuild({ invocation, engine }: ImageSource, binaries: Binaries): Promise<OwnBuild> {
  const { folder, digests } = binaries;
  if (process.platform !== 'linux') {
    throw new EnvironmentError(
      'Building a node image needs Debian or Ubuntu. Make one with "kind build node-image", and pass --node-image.',
    );
  }
  const of = digests.microshift ? 'microshift' : 'kubernetes';
  const tag = `localhost/kube-relapse/node:own-${fingerprint(...Object.values(digests))}-${recipeFingerprint()}`;
  const version = await versionOf(binaries);
  const containerd = digests.containerd && (await ask(join(folder, 'containerd'), '--version'));
  if (of === 'microshift' && !digests.kubelet) {
    invocation.progress.say(
      `${folder} has no kubelet, so the second node runs that of Kubernetes ${version}, and checks there judge that one.`,
    );
  }
  if (await engine.hasImage(tag)) return { tag, version, containerd, build: async () => undefined };

  const needed =
    of === 'microshift'
      ? ['microshift', 'microshift-etcd', 'kubelet', 'kube-proxy']
      : ['kubeadm', 'kubelet', 'kubectl'];
  const nearest = packagedUpTo(version);
  const packages: CondaPackages = [`kubernetes-server=${nearest}`, `kubernetes-client=${nearest}`];
  const pathOf = async (name: string): Promise<string> =>
    digests[name] ? join(folder, name) : join(await condaPrefix(invocation, packages), 'bin', name);
  const build = async (): Promise<void> => {
    const programs = await Promise.all([...needed, ...runtimePrograms.filter((name) => digests[name])].map(pathOf));
    const controlPlane = of === 'kubernetes' ? { folder, ownEtcd: 'etcd' in digests } : undefined;
    await buildNodeImage(invocation, engine, { tag, version, programs, controlPlane });
    if (isDeepStrictEqual((await readBinaries(folder, of)).digests, digests)) return;
    await engine.run(['rmi', tag]);
    throw new EnvironmentError(`The programs in ${folder} changed while the node image was built. Run it again.`);
  };
  return { tag, version, containerd, toBuild: needed.every((name) => digests[name]) ? [] : [packages], build };
}

function packagedUpTo(version: string): string {
  return (
    releases.findLast((one) => one.packaged && semver.minor(one.version) <= semver.minor(version))?.version ?? version
  );
}

async function versionOf({ folder, digests }: Binaries): Promise<string> {
  const [kubeadm, kubelet, microshift] = [join(folder, 'kubeadm'), join(folder, 'kubelet'), join(folder, 'microshift')];
  if (!digests.microshift) {
    await ask(kubelet, '--version');
    return supported(await ask(kubeadm, 'version', '--output=short'), kubeadm);
  }
  const [said = ''] = (await ask(microshift, 'version')).split('\n');
  if (digests.kubelet) return supported((await ask(kubelet, '--version')).replace('Kubernetes ', ''), kubelet);
  const carried = carriedBy(said);
  if (carried) return packagedUpTo(`${carried}.0`);
  throw new InputError(
    `${microshift} says "${said}", and which Kubernetes that carries is not known. Put a kubelet of the same source beside it.`,
  );
}

/** Runs a copy, since the file itself may have lost its mode. */
function ask(file: string, ...args: string[]): Promise<string> {
  return withScratchFolder(async (folder) => {
    const copy = join(folder, 'program');
    await copyProgram(file, copy);
    return runProgram(copy, args, { errorLines: 3 }).catch((error: unknown) => {
      throw new EnvironmentError(`${file} does not run on this machine: ${saidBy(error)}`);
    });
  });
}
