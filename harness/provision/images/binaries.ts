import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../base/errors.ts';

export const controlPlanePrograms = ['kube-apiserver', 'kube-controller-manager', 'kube-scheduler'];

export const runtimePrograms = ['containerd', 'containerd-shim-runc-v2', 'ctr', 'runc'];

/** What a folder must have, and what takes the place of the node image's own if it is there. */
const contents = {
  kubernetes: {
    required: ['kubeadm', 'kubelet', 'kube-proxy', ...controlPlanePrograms],
    optional: ['kubectl', 'etcd', ...runtimePrograms],
    example: "a build's server/bin",
  },
  microshift: {
    required: ['microshift', 'microshift-etcd'],
    optional: ['kubelet', 'kube-proxy', ...runtimePrograms],
    example: "a build's _output/bin",
  },
};

/** A user's own build of Kubernetes or MicroShift. */
export interface Binaries {
  folder: string;
  /** By program, for each that the folder has. */
  digests: Record<string, string>;
}

/** By the number that an ELF header gives them. */
const architectures: Record<number, string> = {
  3: '386',
  21: 'ppc64le',
  22: 's390x',
  40: 'arm',
  62: 'amd64',
  183: 'arm64',
};

export async function readBinaries(named: string, of: keyof typeof contents = 'kubernetes'): Promise<Binaries> {
  const { required, optional, example } = contents[of];
  const folder = resolve(named);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(`There is no folder ${named}. Name the one that holds ${required.join(', ')}.`);
  }
  const has = (name: string): boolean => statSync(join(folder, name), { throwIfNoEntry: false })?.isFile() === true;
  const missing = required.filter((name) => !has(name));
  if (missing.length > 0) {
    throw new InputError(`${named} lacks ${missing.join(', ')}. Name a folder that has them, such as ${example}.`);
  }
  const programs = [...required, ...optional].filter(has);
  const misfits = await Promise.all(programs.map((name) => misfitOf(join(named, name))));
  if (misfits.some(Boolean)) throw new InputError(misfits.filter(Boolean).join('\n'));
  const digests = await Promise.all(programs.map(async (name) => [name, await digestOf(join(folder, name))] as const));
  return { folder, digests: Object.fromEntries(digests) };
}

async function misfitOf(file: string): Promise<string | undefined> {
  const ours = process.arch === 'x64' ? 'amd64' : process.arch;
  const header = await buffer(createReadStream(file, { end: 19 }));
  if (header.length < 20 || header.toString('latin1', 0, 4) !== '\x7fELF') {
    return `${file} is not a Linux program. Use a build for linux/${ours}.`;
  }
  const machine = header[5] === 2 ? header.readUInt16BE(18) : header.readUInt16LE(18);
  const theirs = architectures[machine] ?? 'another architecture';
  return theirs === ours
    ? undefined
    : `${file} is for ${theirs}, and this machine is ${ours}. Use a build for linux/${ours}.`;
}

async function digestOf(file: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(file), hash);
  return `sha256:${hash.digest('hex')}`;
}
