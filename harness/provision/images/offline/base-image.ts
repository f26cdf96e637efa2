import { existsSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { EnvironmentError } from '../../../base/errors.ts';
import { runProgram } from '../../../base/programs.ts';
import type { Engine } from '../../engine/engine.ts';
import type { Invocation } from '../../invocation.ts';
import { hasApt, installPackages } from '../../machine.ts';
import { withScratchFolder } from '../image-build.ts';
import { fingerprint } from './recipe.ts';

const suite = 'bookworm';

const packages = [
  ['systemd', 'systemd-sysv', 'dbus', 'procps', 'mount', 'hostname'],
  ['containerd', 'runc', 'containernetworking-plugins', 'iptables', 'iproute2', 'conntrack'],
  ['etcd-server', 'busybox-static'],
].flat();

/** The version of etcd in that suite, which kubeadm wants as the image's tag. */
export const etcdVersion = '3.4.23';

/** Debian with a node's packages: the base of the node image, and where the other images' programs come from. */
export async function ensureBaseImage(invocation: Invocation, engine: Engine): Promise<string> {
  const tag = `localhost/kube-relapse/base:${fingerprint(suite, ...packages)}`;
  if (await engine.hasImage(tag)) return tag;
  if (!hasApt()) {
    throw new EnvironmentError(
      'Building images with no registry needs Debian or Ubuntu. Name a mirror with --registry.',
    );
  }
  const keyring = '/usr/share/keyrings/debian-archive-keyring.gpg';
  if (!(await which('mmdebstrap', { nothrow: true })) || !existsSync(keyring)) {
    const problem = 'Building images with no registry needs mmdebstrap.';
    await installPackages(invocation, problem, ['mmdebstrap', 'debian-archive-keyring']);
  }
  await invocation.progress.step('Build the Debian base image (once)', () =>
    withScratchFolder(async (folder) => {
      const archive = join(folder, 'base.tar');
      const mirror = process.env.RELAPSE_DEBIAN_MIRROR ? [process.env.RELAPSE_DEBIAN_MIRROR] : [];
      // No signal: killed, mmdebstrap would leave /dev and /proc mounted in its work folder.
      await runProgram('mmdebstrap', ['--variant=apt', `--include=${packages.join(',')}`, suite, archive, ...mirror]);
      await engine.run(['import', archive, tag], { signal: invocation.signal });
    }),
  );
  return tag;
}
