import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../base/errors.ts';
import { readBinaries } from '../provision/images/binaries.ts';
import { releaseNamed } from '../provision/releases.ts';
import type { BuildOptions } from './options.ts';

/** A release or a build to run on, or results that are already there, under the name that heads its column. */
export interface Candidate extends BuildOptions {
  name: string;
  stored?: string;
}

/** Its folder under --out. */
export function folderOf(out: string, { name }: Candidate): string {
  return join(out, name.replace(/^\.|[^\w.+-]/g, '_'));
}

/** Reads arguments of the form [NAME=]WHAT. `collectedIn` is a folder in which a bare name may have results. */
export async function readCandidates(args: string[], collectedIn?: string): Promise<Candidate[]> {
  const read = await Promise.all(args.map((text) => readCandidate(text, collectedIn)));
  const candidates = [...new Map(read.map((one) => [JSON.stringify(one), one])).values()];
  const folders = candidates.map((one) => folderOf('', one));
  const twice = candidates.find((one, index) => folders.indexOf(folderOf('', one)) !== index);
  if (twice) throw new InputError(`Two columns would be named "${twice.name}". Name each, as in monday=FOLDER.`);
  return candidates;
}

async function readCandidate(text: string, collectedIn?: string): Promise<Candidate> {
  const [, name, what = text] = (!existsSync(text) && /^([^=/]+)=(.*)$/.exec(text)) || [];
  const named = (usual: string, fields: Omit<Candidate, 'name'>): Candidate => ({ name: name ?? usual, ...fields });
  const hasResults = (folder: string): boolean => existsSync(join(folder, 'results.json'));
  if (/^(v?\d+\.\d+(\.\d+)?|latest)$/.test(what)) {
    const { version } = releaseNamed(what);
    return named(version, { kubernetes: version });
  }
  if (what === '') throw new InputError(`"${text}" names no release, image or folder.`);
  const folder = basename(what) === 'results.json' ? dirname(what) : what;
  const stored = [folder, ...(collectedIn ? [join(collectedIn, folder)] : [])].find(hasResults);
  if (stored) return named(basename(resolve(stored)), { stored });
  if (existsSync(join(what, 'microshift'))) {
    await readBinaries(what, 'microshift');
    return named(what.replace(/\/$/, ''), { microshiftBinaries: what });
  }
  if (existsSync(join(what, 'kubeadm')) || existsSync(join(what, 'kubelet'))) {
    await readBinaries(what);
    return named(what.replace(/\/$/, ''), { kubernetesBinaries: what });
  }
  if (existsSync(what))
    throw new InputError(`${what} holds no results.json, no kubeadm and kubelet, and no microshift.`);
  // Without a tag or a digest, a mistyped folder would be pulled as an image.
  if (/^\w.*[:@][^/]+$/.test(what)) return named(what, { nodeImage: what });
  throw new InputError(
    `"${what}" is not a release such as 1.34.3, a folder that exists, or a node image with a tag or a digest.`,
  );
}
