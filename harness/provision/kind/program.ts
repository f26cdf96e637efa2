import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import semver from 'semver';
import which from 'which';
import { EnvironmentError, messageOf } from '../../base/errors.ts';
import { cachePath } from '../../base/locations.ts';
import { runProgram } from '../../base/programs.ts';
import { condaPrefix, condaProgram, isFetched, type CondaPackages } from '../conda.ts';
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

/** A version manager's shim may wait for an answer that never comes. */
const versionTimeoutMs = 30_000;

/** The path of a kind of at least this version, from the first source that gives one which runs. */
export async function ensureKind(
  invocation: Invocation,
  version: string,
  { offline = false, releases = officialReleases } = {},
): Promise<string> {
  const { progress, signal } = invocation;
  const packages: CondaPackages = [`kubernetes-kind=${version}`];
  const file = cachePath('kind', version, 'kind');
  const sources = [
    () => which('kind', { nothrow: true }),
    async () => existsSync(file) && file,
    async () => (isFetched(packages) || condaProgram()) && join(await condaPrefix(invocation, packages), 'bin', 'kind'),
    async () =>
      !offline &&
      progress.step(`Download kind ${version}`, () => downloadKind(version, file, signal, releases)).then(() => file),
  ];
  for (const source of sources) {
    try {
      const kind = await source();
      if (!kind) continue;
      const found = semver.coerce(await runProgram(kind, ['version'], { timeoutMs: versionTimeoutMs, errorLines: 3 }));
      if (found && semver.gte(found, version)) return kind;
      progress.say(`${kind} is ${found?.version ?? 'of no known version'}, and this release needs ${version}.`);
    } catch (error) {
      signal.throwIfAborted();
      progress.say(messageOf(error));
    }
  }
  const why = offline ? ', and --image-source offline allows no download from GitHub' : '';
  throw new EnvironmentError(
    `No source gave a kind of ${version} or later${why}. Put one on PATH: https://kind.sigs.k8s.io/docs/user/quick-start/#installation`,
  );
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
    throw new EnvironmentError(`Could not download ${url}: ${messageOf(error)}.`);
  }
}
