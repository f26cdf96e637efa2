// A Docker that shares nothing with the machine's own, and an ordinary user who may use it. Both need root to make.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { onTestFinished, vi } from 'vitest';

/** Debian 12's Docker cannot start a node without CAP_SYS_RESOURCE, and Debian 13's runc needs a newer libc. */
const packagesBySuite = { trixie: ['docker.io', 'docker-cli', 'containerd', 'tini'], bookworm: ['runc'] };

async function unpackDocker(folder: string) {
  const mirror = process.env.RELAPSE_DEBIAN_MIRROR ?? 'http://deb.debian.org/debian';
  const keyring = '/usr/share/keyrings/debian-archive-keyring.gpg';
  const suites = Object.keys(packagesBySuite);
  mkdirSync(join(folder, 'lists', 'partial'), { recursive: true });
  writeFileSync(
    join(folder, 'sources.list'),
    suites.map((suite) => `deb [signed-by=${keyring}] ${mirror} ${suite} main\n`).join(''),
  );
  const settings = [
    `Etc::SourceList=${folder}/sources.list`,
    'Etc::SourceParts=-',
    `State::Lists=${folder}/lists`,
    `Cache=${folder}`,
  ];
  const apt = (...args: string[]) =>
    execa('apt-get', [...settings.flatMap((one) => ['-o', `Dir::${one}`]), ...args], { cwd: folder });
  await apt('update');
  await apt(
    'download',
    ...Object.entries(packagesBySuite).flatMap(([suite, names]) => names.map((name) => `${name}/${suite}`)),
  );
  for (const file of readdirSync(folder).filter((name) => name.endsWith('.deb'))) {
    await execa('dpkg-deb', ['--extract', file, 'root'], { cwd: folder });
  }
  return ['sbin', 'bin'].map((name) => join(folder, 'root', 'usr', name)).join(':');
}

export async function ordinaryUserWithDocker() {
  // Not the tests' scratch folder, which only its owner may enter.
  const folder = mkdtempSync('/var/tmp/relapse-docker-');
  const [user, home, socket] = [`relapse-${process.pid}`, join(folder, 'a home'), join(folder, 'docker.sock')];
  onTestFinished(() => execa('rm', ['-rf', '--one-file-system', folder]).then(() => undefined));
  await execa('chmod', ['755', folder]);
  await execa('useradd', ['--create-home', '--home-dir', home, '--user-group', user]);
  onTestFinished(() => execa('userdel', [user]).then(() => undefined));

  const env = { PATH: `${await unpackDocker(folder)}:${process.env.PATH}`, DOCKER_HOST: `unix://${socket}` };
  const config = {
    hosts: [env.DOCKER_HOST],
    group: user,
    'data-root': join(folder, 'data'),
    'exec-root': join(folder, 'run'),
    pidfile: join(folder, 'docker.pid'),
    // The machine's firewall stays as it is, and nothing in a container has a way out.
    bridge: 'none',
    iptables: false,
    ip6tables: false,
  };
  writeFileSync(join(folder, 'daemon.json'), JSON.stringify(config));
  const daemon = execa('dockerd', ['--config-file', join(folder, 'daemon.json')], {
    env,
    reject: false,
    forceKillAfterDelay: 30_000,
  });
  onTestFinished(async () => {
    await execa('sh', ['-c', 'docker ps -aq | xargs -r docker rm -fv; docker network prune --force'], {
      env,
      reject: false,
    });
    daemon.kill();
    await daemon;
    await execa('umount', ['--quiet', join(folder, 'run', 'netns', 'default')], { reject: false });
  });
  await vi.waitUntil(() => existsSync(socket), { timeout: 60_000 });

  const asUser = (program: string, args: string[]) =>
    execa('setpriv', ['--reuid', user, '--regid', user, '--init-groups', program, ...args], {
      cwd: home,
      env: {
        ...env,
        HOME: home,
        USER: user,
        RELAPSE_CACHE: undefined,
        XDG_CACHE_HOME: undefined,
        MAMBA_ROOT_PREFIX: undefined,
      },
      all: true,
      reject: false,
    });
  return { home, asUser };
}
