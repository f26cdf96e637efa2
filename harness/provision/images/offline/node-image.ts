import { cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { condaPrefix } from '../../conda.ts';
import type { Engine } from '../../engine/engine.ts';
import type { Invocation } from '../../invocation.ts';
import { buildImage, saveImage } from '../image-build.ts';
import { ensureBaseImage, etcdVersion } from './base-image.ts';
import { buildProgramImage, type Programs } from './program-image.ts';
import { recipeFingerprint, recipePath } from './recipe.ts';

interface SystemImage {
  archive: string;
  tags: [string, ...string[]];
  programs: Programs;
}

/** A kind node image of this release, built from packages the first time and cached by the engine. */
export async function ensureNodeImage(invocation: Invocation, engine: Engine, version: string): Promise<string> {
  const tag = `localhost/kube-relapse/node:v${version}-${recipeFingerprint()}`;
  if (await engine.hasImage(tag)) return tag;
  const base = await ensureBaseImage(invocation, engine);
  const prefix = await condaPrefix(invocation, `kubernetes-server=${version}`, `kubernetes-client=${version}`);
  await invocation.progress.step(`Build the node image for ${version} (once)`, () =>
    buildImage(engine, {
      tag,
      args: { BASE: base },
      async stage(context) {
        const root = join(context, 'root');
        await cp(recipePath('node.Containerfile'), join(context, 'Containerfile'));
        await cp(recipePath('node'), root, { recursive: true });
        await writeFile(join(root, 'kind', 'version'), `v${version}`);
        for (const name of ['kubeadm', 'kubelet', 'kubectl']) {
          await cp(join(prefix, 'bin', name), join(root, 'usr', 'bin', name));
        }
        for (const image of systemImages(version, prefix)) {
          await archiveImage(invocation, engine, image, join(root, 'kind', 'images'));
        }
      },
    }),
  );
  return tag;
}

function systemImages(version: string, prefix: string): SystemImage[] {
  const upstream = (name: string): string => `registry.k8s.io/${name}:v${version}`;
  const controlPlane = ['kube-apiserver', 'kube-controller-manager', 'kube-scheduler'];
  const xtables = `/usr/lib/${process.arch === 'x64' ? 'x86_64' : 'aarch64'}-linux-gnu/xtables`;
  return [
    { archive: 'pause.tar', tags: ['localhost/kube-relapse/pause:1'], programs: {} },
    {
      archive: 'kube-proxy.tar',
      tags: [upstream('kube-proxy')],
      programs: { debian: ['/usr/sbin/xtables-nft-multi', xtables], conda: { prefix, names: ['kube-proxy'] } },
    },
    {
      // One image under four names is built and imported once.
      archive: 'control-plane/all.tar',
      tags: [`localhost/kube-relapse/etcd:${etcdVersion}`, ...controlPlane.map(upstream)],
      programs: { debian: ['/usr/bin/etcd'], conda: { prefix, names: controlPlane } },
    },
  ];
}

async function archiveImage(invocation: Invocation, engine: Engine, image: SystemImage, folder: string): Promise<void> {
  const [first, ...others] = image.tags;
  await buildProgramImage(invocation, engine, first, image.programs);
  try {
    for (const other of others) await engine.run(['tag', first, other]);
    await saveImage(engine, image.tags, join(folder, image.archive));
  } finally {
    // Upstream's names must not stay on images that are not upstream's.
    await engine.run(['rmi', '--force', ...image.tags]);
  }
}
