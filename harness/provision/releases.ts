import semver from 'semver';
import { InputError } from '../base/errors.ts';
import { minorOf, minors } from '../bugs/minors.ts';
import { upstreamRelease } from '../bugs/releases.ts';

export interface Release {
  version: string;
  /** The digest of the official kindest/node image, where we know it. */
  digest?: string;
  /** Whether conda-forge is known to have it, so that a node image can be built with no registry. */
  packaged: boolean;
}

export const defaultRelease = '1.34.3';

/** Before it, sidecars are off by default, and no built-in check has been tried. */
export const oldestRelease = '1.29.0';

/** The digests are those in the notes of kind's releases. */
// prettier-ignore
export const releases: readonly Release[] = [
  { version: '1.29.4', packaged: true, digest: '3abb816a5b1061fb15c6e9e60856ec40d56b7b52bcea5f5f1350bc6e2320b6f8' },
  { version: '1.30.3', packaged: true, digest: 'bf91e1ef2f7d92bb7734b2b896b3dddea98f0496b34d96e37dd5d7df331b7e56' },
  { version: '1.31.4', packaged: true, digest: '2cb39f7295fe7eafee0842b1052a599a4fb0f8bcf3f83d96c7f4864c357c6c30' },
  { version: '1.32.2', packaged: true, digest: 'f226345927d7e348497136874b6d207e0b32cc52154ad8323129352923a3142f' },
  { version: '1.32.3', packaged: true, digest: 'b36e76b4ad37b88539ce5e07425f77b29f73a8eaaebf3f1a8bc9c764401d118c' },
  { version: '1.33.4', packaged: true, digest: '25a6018e48dfcaee478f4a59af81157a437f15e6e140bf103f85a2e7cd0cbbf2' },
  { version: '1.33.7', packaged: false, digest: 'd26ef333bdb2cbe9862a0f7c3803ecc7b4303d8cea8e814b481b09949d353040' },
  { version: '1.33.12', packaged: false, digest: '3f5c8443c620245e4d355cfe09e96a91ead32ceaa569d3f1ca9edf0cb2fe2ff4' },
  { version: '1.34.0', packaged: true, digest: '7416a61b42b1662ca6ca89f02028ac133a309a2a30ba309614e8ec94d976dc5a' },
  { version: '1.34.3', packaged: true, digest: '08497ee19eace7b4b5348db5c6a1591d7752b164530a36f855cb0f2bdcbadd48' },
  { version: '1.34.11', packaged: false, digest: '44e222ee2132dab25ff87301682f89eb82c7880ea3a1bf543bfe9708fd08d67d' },
  { version: '1.35.0', packaged: false, digest: '452d707d4862f52530247495d180205e029056831160e22870e37e3f6c1ac31f' },
  { version: '1.35.8', packaged: false, digest: '07b2536e30b803ed61d1677a79df6115f798ce64c80f9e22f6ed45afd09323c0' },
  { version: '1.36.1', packaged: false, digest: '3489c7674813ba5d8b1a9977baea8a6e553784dab7b84759d1014dbd78f7ebd5' },
  { version: '1.36.4', packaged: false, digest: '099e049362a1526b2db71494e1947aae99bd16290d7c895f2b7ea312e3cbfaed' },
  { version: '1.37.0', packaged: false, digest: 'a1ed56cfb0e7b93589bdf97c8cd566405a265939e3620fc4f5de89adff580ae5' },
];

/**
 * Any release from the oldest on. A minor release stands for its newest patch that is listed above, or else for its
 * newest; but the default's minor stands for the default, which needs no registry. `latest` is the newest minor.
 */
export function releaseNamed(name: string): Release {
  const names = Object.keys(minors);
  const asked = name === 'latest' ? (names.at(-1) ?? '') : name.replace(/^v/, '');
  const wanted = asked === minorOf(defaultRelease) ? defaultRelease : asked;
  const listed = releases.findLast(({ version }) => [version, minorOf(version)].includes(wanted));
  if (listed) return listed;
  const version = minors[wanted]?.newest ?? wanted;
  if (/^1\.\d+\.\d+$/.test(version) && semver.satisfies(version, `>=${oldestRelease}`)) {
    return { version, packaged: false };
  }
  throw new InputError(
    `Unknown Kubernetes version "${name}". Available: ${names.join(', ')}, latest, and any release from ${oldestRelease} ` +
      'that is written in full. For your own build, use --node-image or --kubernetes-binaries.',
  );
}

/** The upstream release of a build, if it can be run. */
export function supported(version: string, owner: string): string {
  const release = upstreamRelease(version);
  if (release && semver.gte(release, oldestRelease)) return release;
  throw new InputError(
    `${owner} gives its version as "${version}". It must be ${oldestRelease} or later, with any suffix; ` +
      'a build from source takes it from KUBE_GIT_VERSION.',
  );
}

/**
 * The oldest kind that starts a release. From 1.37 kubeadm needs a newer config, and kind 0.31 cannot load an image into
 * containerd 2.3. `containerd` is what that says of its version.
 */
export function kindFor(version: string, containerd: string = ''): string {
  if (semver.gte(version, '1.37.0')) return '0.33.0';
  return semver.gte(/\d+\.\d+\.\d+/.exec(containerd)?.[0] ?? '0.0.0', '2.3.0') ? '0.32.0' : '0.31.0';
}
