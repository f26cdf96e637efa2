import { expect, test } from 'vitest';
import { bareMachine } from '../testing/machine.ts';
import { capacityOf, warningsAbout } from './capacity.ts';
import { Engine } from './engine.ts';

const GiB = 2 ** 30;
const roomy = {
  cores: 4,
  memoryBytes: 8 * GiB,
  kernel: 'vm',
  cgroupV2: true,
  rootless: false,
  controllers: ['cpu', 'memory', 'pids'],
};
const rootless = { ...roomy, rootless: true, controllers: ['memory', 'pids'] };

test.each([
  [
    'docker',
    {
      NCPU: 4,
      MemTotal: 8 * GiB,
      KernelVersion: 'vm',
      CgroupVersion: '2',
      SecurityOptions: ['name=rootless'],
      CPUShares: false,
      MemoryLimit: true,
      PidsLimit: true,
    },
  ],
  [
    'podman',
    {
      host: {
        cpus: 4,
        memTotal: 8 * GiB,
        kernel: 'vm',
        cgroupVersion: 'v2',
        cgroupControllers: ['memory', 'pids'],
        security: { rootless: true },
      },
    },
  ],
] as const)("the cores, the memory and the cgroups are %s's own", async (name, info) => {
  bareMachine().stub(name, `echo '${JSON.stringify(info)}'`);
  expect(await capacityOf(await Engine.named(name))).toEqual(rootless);
});

test.each([
  ['enough of everything', roomy, 512, undefined],
  ['few inotify instances on cgroup v1', { ...roomy, cgroupV2: false }, 128, undefined],
  ["Colima's default", { ...roomy, memoryBytes: 2 * GiB }, 512, /2\.0 GiB.*colima start --memory 4/],
  ["Ubuntu's inotify limit", roomy, 128, /128 inotify.*sysctl fs\.inotify\.max_user_instances=512/],
  ['no delegation', rootless, 512, /controllers cpu,.*Delegate=yes/],
  ['rootless on cgroup v1', { ...rootless, cgroupV2: false }, 512, /only on cgroup v2/],
])('with %s, the warning is as it should be', (_, capacity, inotifyInstances, warning) => {
  expect(warningsAbout(capacity, inotifyInstances)).toEqual(warning ? [expect.stringMatching(warning)] : []);
});
