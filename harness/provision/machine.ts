import { BlockList } from 'node:net';
import { networkInterfaces } from 'node:os';
import { existsSync, readFileSync } from 'node:fs';
import { EnvironmentError } from '../base/errors.ts';
import { runProgram } from '../base/programs.ts';
import type { Invocation } from './invocation.ts';

const capSysResourceBit = 24n;

/** False in sandboxes that lack CAP_SYS_RESOURCE, where a container may not ask for more than its parent has. */
export function canRaiseLimits(): boolean {
  if (process.platform !== 'linux') return true;
  const bounding = /^CapBnd:\s*(\w+)/m.exec(readFileSync('/proc/self/status', 'utf8'))?.[1];
  return ((BigInt(`0x${bounding}`) >> capSysResourceBit) & 1n) === 1n;
}

export function hardLimit(name: 'open files' | 'processes'): number {
  const limits = readFileSync('/proc/self/limits', 'utf8');
  return Number(new RegExp(`^Max ${name}\\s+\\S+\\s+(\\S+)`, 'm').exec(limits)?.[1]) || Infinity;
}

export function hasApt(): boolean {
  return existsSync('/etc/debian_version');
}

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

export function canInstall({ install }: Invocation): boolean {
  return install && hasApt() && isRoot();
}

const aptInstall = ['install', '-y', '--no-install-recommends'];

export function installCommand(packages: string[]): string {
  return `apt-get update && apt-get ${[...aptInstall, ...packages].join(' ')}`;
}

/** Installs Debian packages where that is allowed, and otherwise stops with the command that would. */
export async function installPackages(invocation: Invocation, problem: string, packages: string[]): Promise<void> {
  const command = installCommand(packages);
  if (!canInstall(invocation))
    throw new EnvironmentError(`${problem} On Debian or Ubuntu, run: sudo sh -c '${command}'`);
  invocation.progress.say(`${problem} Installing with: ${command} (--no-install refuses this)`);
  // No signal: dpkg stopped half-way would leave the machine's packages broken.
  const options = { env: { DEBIAN_FRONTEND: 'noninteractive' } };
  await invocation.progress.step(`Install ${packages[0]}`, async () => {
    await runProgram('apt-get', ['update'], options);
    await runProgram('apt-get', [...aptInstall, ...packages], options);
  });
}

/** Whether an IPv4 address is on a network that this machine is part of, so that nothing for it goes to a router. */
export function isOnALocalLink(address: string): boolean {
  const links = new BlockList();
  for (const { family, address: own, cidr } of Object.values(networkInterfaces()).flatMap((all) => all ?? [])) {
    if (family === 'IPv4' && cidr) links.addSubnet(own, Number(cidr.split('/')[1]));
  }
  return links.check(address);
}
