import { join } from 'node:path';
import { runProgram } from '../../../base/programs.ts';
import type { Engine } from '../../engine/engine.ts';
import type { Invocation } from '../../invocation.ts';
import { withScratchFolder } from '../image-build.ts';
import { fingerprint } from './recipe.ts';

const suite = 'bookworm';

const packages = [
  ['systemd', 'systemd-sysv', 'dbus', 'procps', 'mount', 'hostname'],
  ['containerd', 'runc', 'containernetworking-plugins', 'iptables', 'nftables', 'iproute2', 'conntrack'],
  ['etcd-server', 'busybox-static'],
].flat();

/** The version of etcd in that suite, which kubeadm wants as the image's tag. */
export const etcdVersion = '3.4.23';

/** Debian with a node's packages: the base of the node image, and where the other images' programs come from. */
export const baseImage = `localhost/kube-relapse/base:${fingerprint(suite, ...packages)}`;

export async function ensureBaseImage(invocation: Invocation, engine: Engine): Promise<string> {
  if (await engine.hasImage(baseImage)) return baseImage;
  await invocation.progress.step('Build the Debian base image (once)', () =>
    withScratchFolder(async (folder) => {
      const archive = join(folder, 'base.tar');
      const mirror = process.env.RELAPSE_DEBIAN_MIRROR ? [process.env.RELAPSE_DEBIAN_MIRROR] : [];
      // No signal: killed, mmdebstrap would leave /dev and /proc mounted in its work folder.
      await runProgram('mmdebstrap', ['--variant=apt', `--include=${packages.join(',')}`, suite, archive, ...mirror]);
      await engine.run(['import', '-', baseImage], { inputFile: archive, signal: invocation.signal });
    }),
  );
  return baseImage;
}
