import { readFileSync } from 'node:fs';
import { release } from 'node:os';
import { z } from 'zod';
import type { Engine } from './engine.ts';

/** What the engine can give to nodes. Where it runs in a virtual machine, that is the virtual machine's. */
export interface Capacity {
  cores: number;
  memoryBytes: number;
  kernel: string;
  cgroupV2: boolean;
  rootless: boolean;
  controllers: string[];
}

const dockerInfo = z
  .object({
    NCPU: z.number(),
    MemTotal: z.number(),
    KernelVersion: z.string(),
    CgroupVersion: z.string().optional(),
    SecurityOptions: z.array(z.string()).nullish(),
    CPUShares: z.boolean(),
    MemoryLimit: z.boolean(),
    PidsLimit: z.boolean(),
  })
  .transform((info) => ({
    cores: info.NCPU,
    memoryBytes: info.MemTotal,
    kernel: info.KernelVersion,
    cgroupV2: info.CgroupVersion === '2',
    rootless: info.SecurityOptions?.includes('name=rootless') === true,
    controllers: [info.CPUShares && 'cpu', info.MemoryLimit && 'memory', info.PidsLimit && 'pids'].filter(
      (name) => name !== false,
    ),
  }));

const podmanInfo = z
  .object({
    host: z.object({
      cpus: z.number(),
      memTotal: z.number(),
      kernel: z.string(),
      cgroupVersion: z.string(),
      cgroupControllers: z.array(z.string()).nullish(),
      security: z.object({ rootless: z.boolean() }),
    }),
  })
  .transform(({ host }) => ({
    cores: host.cpus,
    memoryBytes: host.memTotal,
    kernel: host.kernel,
    cgroupV2: host.cgroupVersion === 'v2',
    rootless: host.security.rootless,
    controllers: host.cgroupControllers ?? [],
  }));

/** Undefined if the engine does not say, which is no reason to refuse a run. */
export function capacityOf(engine: Engine): Promise<Capacity | undefined> {
  return engine
    .run(['info', '--format', '{{json .}}'])
    .then((text) => (engine.name === 'docker' ? dockerInfo : podmanInfo).parse(JSON.parse(text)))
    .catch(() => undefined);
}

const gibibyte = 2 ** 30;

/** A virtual machine of 4 GiB reports a little less. */
const leastMemoryBytes = 3.5 * gibibyte;

/** On cgroup v2 each container takes one, and a run has some 150 at once. This is what kind recommends. */
const leastInotifyInstances = 512;

/** What is likely to spoil a run on this engine, each with its fix. */
export function warningsAbout(capacity: Capacity | undefined, inotifyInstances = inotifyLimitOf(capacity)): string[] {
  if (!capacity) return [];
  const { memoryBytes, cgroupV2, rootless, controllers } = capacity;
  const undelegated = ['cpu', 'memory', 'pids'].filter((name) => !controllers.includes(name));
  return [
    memoryBytes < leastMemoryBytes &&
      `The engine has ${(memoryBytes / gibibyte).toFixed(1)} GiB of memory, and the cluster needs 4. Raise it in Docker ` +
        "Desktop's settings, or with: colima start --memory 4, or: podman machine set --memory 4096",
    cgroupV2 &&
      inotifyInstances < leastInotifyInstances &&
      `This machine allows ${inotifyInstances} inotify instances, so pods may fail with "too many open files". ` +
        `Run: sudo sysctl fs.inotify.max_user_instances=${leastInotifyInstances}`,
    rootless &&
      !cgroupV2 &&
      'A rootless engine can start nodes only on cgroup v2. Boot with systemd.unified_cgroup_hierarchy=1, or use an engine that runs as root.',
    rootless &&
      cgroupV2 &&
      undelegated.length > 0 &&
      `The rootless engine lacks the cgroup controllers ${undelegated.join(', ')}, so nodes will not start. Put Delegate=yes ` +
        'under [Service] with: sudo systemctl edit user@.service, and log in again.',
  ].flatMap((warning) => (warning ? [`Warning: ${warning}`] : []));
}

/** Known only where the engine shares our kernel. */
function inotifyLimitOf(capacity: Capacity | undefined): number {
  if (capacity?.kernel !== release()) return Infinity;
  return Number(readFileSync('/proc/sys/fs/inotify/max_user_instances', 'utf8'));
}
