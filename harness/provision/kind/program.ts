import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import semver from 'semver';
import which from 'which';
import { EnvironmentError, messageOf } from '../../base/errors.ts';
import { cachePath } from '../../base/locations.ts';
import { runProgram } from '../../base/programs.ts';
import { condaPrefix, condaProgram } from '../conda.ts';
import type { Invocation } from '../invocation.ts';
import { webGet } from '../web.ts';

const officialReleases = 'https://github.com/kubernetes-sigs/kind/releases/download';

/** A download that is not listed here is checked against the digest published beside it. */
const pinnedDigests: Record<string, string> = {
  'v0.31.0/kind-linux-amd64': 'eb244cbafcc157dff60cf68693c14c9a75c4e6e6fedaf9cd71c58117cb93e3fa',
  'v0.31.0/kind-linux-arm64': '8e1014e87c34901cc422a1445866835d1e666f2a61301c27e722bdeab5a1f7e4',
  'v0.31.0/kind-darwin-amd64': 'a8b3cf77b2ad77aec5bf710d1a2589d9117576132af812885cad41e9dede4d4e',
  'v0.31.0/kind-darwin-arm64': '88bf554fe9da6311c9f8c2d082613c002911a476f6b5090e9420b35d84e70c5c',
};

/** The path of a kind of at least this version: from PATH, else from conda-forge, else from its official release. */
export async function ensureKind(invocation: Invocation, version: string): Promise<string> {
  const onPath = await which('kind', { nothrow: true });
  if (onPath) {
    const found = semver.coerce(await runProgram(onPath, ['version']));
    if (found && semver.gte(found, version)) return onPath;
    invocation.progress.say(`${onPath} is older than ${version}, which this release needs, so a private kind is used.`);
  }
  if (condaProgram()) return join(await condaPrefix(invocation, `kubernetes-kind=${version}`), 'bin', 'kind');
  const file = cachePath('kind', version, 'kind');
  if (!existsSync(file)) {
    await invocation.progress.step(`Download kind ${version}`, () => downloadKind(version, file, invocation.signal));
  }
  return file;
}

export async function downloadKind(
  version: string,
  file: string,
  signal: AbortSignal,
  releases: string = officialReleases,
): Promise<void> {
  const asset = `v${version}/kind-${process.platform}-${process.arch === 'x64' ? 'amd64' : process.arch}`;
  const url = `${releases}/${asset}`;
  const program = await download(url, signal);
  const expected = pinnedDigests[asset] ?? (await download(`${url}.sha256sum`, signal)).toString().split(/\s/)[0];
  const actual = createHash('sha256').update(program).digest('hex');
  if (actual !== expected) {
    throw new EnvironmentError(`Refusing ${url}: its SHA-256 is "${actual}", and should be "${expected}".`);
  }
  await mkdir(dirname(file), { recursive: true });
  await writeFile(`${file}.partial`, program, { mode: 0o755 });
  await rename(`${file}.partial`, file);
}

async function download(url: string, signal: AbortSignal): Promise<Buffer> {
  try {
    const response = await webGet(url, signal);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return Buffer.from(await response.arrayBuffer());
  } catch (error) {
    throw new EnvironmentError(`Could not download ${url}: ${messageOf(error)}. Put kind on PATH instead.`);
  }
}
