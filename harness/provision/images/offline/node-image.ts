import { randomBytes } from 'node:crypto';
import { cp, readdir, writeFile } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import { EnvironmentError } from '../../../base/errors.ts';
import { succeeds } from '../../../base/programs.ts';
import type { Engine } from '../../engine/engine.ts';
import type { Invocation } from '../../invocation.ts';
import { controlPlanePrograms } from '../binaries.ts';
import { buildImage, saveImage } from '../image-build.ts';
import { ensureBaseImage, etcdVersion } from './base-image.ts';
import { buildProgramImage, copyProgram, type Programs } from './program-image.ts';
import { recipePath } from './recipe.ts';

/** kubeadm is told to look here, since a vendor's may have a default of its own. */
export const systemImageRepository = 'registry.k8s.io';

interface SystemImage {
  archive: string;
  tags: string[];
  programs: Programs;
}

export interface NodeRecipe {
  tag: string;
  /** The upstream release, by which kubeadm names the control plane's images. */
  version: string;
  /** The paths of the programs that run on the node itself. */
  programs: string[];
  /** Those that kubeadm runs as pods. MicroShift has none. */
  controlPlane?: { folder: string; ownEtcd: boolean };
}

export async function buildNodeImage(invocation: Invocation, engine: Engine, recipe: NodeRecipe): Promise<void> {
  const { tag, version, programs } = recipe;
  const base = await ensureBaseImage(invocation, engine);
  await invocation.progress.step(`Build the node image for ${version} (once)`, () =>
    buildImage(invocation, engine, {
      tag,
      args: { BASE: base },
      async stage(context) {
        const root = join(context, 'root');
        await cp(recipePath('node.Containerfile'), join(context, 'Containerfile'));
        await copyTree(recipePath('node'), root);
        await writeFile(join(root, 'kind', 'version'), `v${version}`);
        for (const path of programs) await copyProgram(path, join(root, 'usr', 'bin', basename(path)));
        for (const image of systemImages(recipe)) {
          await archiveImage(invocation, engine, image, join(root, 'kind', 'images'));
        }
      },
    }),
  );
}

/** Unlike a recursive `cp`, this gives folders that can be added to when the package itself is read-only. */
async function copyTree(from: string, to: string): Promise<void> {
  for (const entry of await readdir(from, { recursive: true, withFileTypes: true })) {
    const file = join(entry.parentPath, entry.name);
    if (entry.isFile()) await cp(file, join(to, relative(from, file)));
  }
}

function systemImages({ version, controlPlane }: NodeRecipe): SystemImage[] {
  const pause = { archive: 'pause.tar', tags: ['localhost/kube-relapse/pause:1'], programs: {} };
  if (!controlPlane) return [pause];
  const { folder, ownEtcd } = controlPlane;
  const upstream = (name: string): string => `${systemImageRepository}/${name}:v${version}`;
  const xtables = `/usr/lib/${process.arch === 'x64' ? 'x86_64' : 'aarch64'}-linux-gnu/xtables`;
  return [
    pause,
    {
      archive: 'kube-proxy.tar',
      tags: [upstream('kube-proxy')],
      programs: {
        debian: ['/usr/sbin/xtables-nft-multi', xtables, '/usr/sbin/nft', '/usr/sbin/conntrack'],
        local: { folder, names: ['kube-proxy'] },
      },
    },
    {
      // One image under four names is built and imported once.
      archive: 'control-plane/all.tar',
      tags: [`localhost/kube-relapse/etcd:${etcdVersion}`, ...controlPlanePrograms.map(upstream)],
      programs: ownEtcd
        ? { local: { folder, names: [...controlPlanePrograms, 'etcd'] } }
        : { debian: ['/usr/bin/etcd'], local: { folder, names: controlPlanePrograms } },
    },
  ];
}

/** The engine's tags are shared with its user and with other builds, so they are borrowed only for the save. */
async function archiveImage(invocation: Invocation, engine: Engine, image: SystemImage, folder: string): Promise<void> {
  const own = `localhost/kube-relapse/system:${randomBytes(6).toString('hex')}`;
  const idsOf = (tags: string[]): Promise<(string | undefined)[]> =>
    Promise.all(tags.map((tag) => engine.imageId(tag)));
  await buildProgramImage(invocation, engine, own, image.programs);
  const [id, ...earlier] = await idsOf([own, ...image.tags]);
  try {
    for (const tag of image.tags) await engine.run(['tag', own, tag]);
    await saveImage(engine, image.tags, join(folder, image.archive));
    if ((await idsOf(image.tags)).some((one) => one !== id)) {
      throw new EnvironmentError(
        `Something else retagged ${image.tags.join(', ')} meanwhile. Build one node image at a time.`,
      );
    }
  } finally {
    await succeeds(engine.run(['rmi', '--force', ...image.tags, own]));
    for (const [index, tag] of image.tags.entries()) {
      if (earlier[index]) await succeeds(engine.run(['tag', earlier[index], tag]));
    }
  }
}
