import { cpus } from 'node:os';
import { execa, execaSync } from 'execa';

export interface Measurement {
  seconds: number;
  /** User and system time of the command and of all that it waited for. */
  cpuSeconds: number;
  /** The most that its Node processes held at once. */
  peakMegabytes: number;
  output: string;
  /** The share of all cores that was at work, for anyone, between the first lines of output that hold these. */
  busyPercent: (from: string, to: string) => number;
}

const sampleMs = 2000;

/** Counts as a line of output whenever an API server is among the machine's processes. */
export const apiServerRuns = 'an API server runs';

/** Times a shell command. It may end with any of `exitCodes`. */
export async function measure(
  command: string,
  exitCodes: number[] = [0],
  env: Record<string, string> = {},
): Promise<Measurement> {
  const child = execa('bash', ['-c', `TIMEFORMAT='%R %U %S'; time { ${command}; }`], { env, reject: false, all: true });
  const marks: (Ticks & { text: string })[] = [];
  child.all.on('data', (chunk: Buffer) => marks.push({ text: String(chunk), ...ticks() }));
  const busyPercent = (...bounds: string[]): number => {
    const [from, to] = bounds.map((bound) => marks.find(({ text }) => text.includes(bound)));
    return from && to ? 100 * (1 - (to.idle - from.idle) / (to.all - from.all)) : NaN;
  };
  let peakMegabytes = 0;
  const sampler = setInterval(() => {
    const processes = listProcesses();
    peakMegabytes = Math.max(peakMegabytes, nodeMegabytes(processes, String(child.pid)));
    if (processes.some(([, , , name]) => name === 'kube-apiserver')) marks.push({ text: apiServerRuns, ...ticks() });
  }, sampleMs);
  const { exitCode = -1, stderr, all } = await child;
  clearInterval(sampler);
  if (!exitCodes.includes(exitCode)) throw new Error(`This command exited ${exitCode}: ${command}\n${all}`);
  const [seconds = NaN, user = NaN, system = NaN] = (stderr.split('\n').at(-1) ?? '').split(' ').map(Number);
  return { seconds, cpuSeconds: user + system, peakMegabytes, output: all, busyPercent };
}

interface Ticks {
  idle: number;
  all: number;
}

function ticks(): Ticks {
  const times = cpus().map((cpu) => cpu.times);
  const sum = (values: number[]): number => values.reduce((one, other) => one + other, 0);
  return { idle: sum(times.map(({ idle }) => idle)), all: sum(times.flatMap((one) => Object.values(one))) };
}

function listProcesses(): string[][] {
  const rows = execaSync('ps', ['-A', '-o', 'pid=,ppid=,rss=,comm=']).stdout.split('\n');
  return rows.map((row) => row.trim().split(/\s+/));
}

function nodeMegabytes(processes: string[][], parent: string): number {
  return processes
    .filter(([, ppid]) => ppid === parent)
    .reduce(
      (sum, [pid = '', , kilobytes, name]) =>
        sum + nodeMegabytes(processes, pid) + (name === 'node' ? Number(kilobytes) / 1024 : 0),
      0,
    );
}

function median(values: number[]): number {
  const sorted = values.toSorted((one, other) => one - other);
  return ((sorted[Math.floor((sorted.length - 1) / 2)] ?? NaN) + (sorted[Math.floor(sorted.length / 2)] ?? NaN)) / 2;
}

export function report(title: string, values: number[]): number {
  console.log(`${title}: median ${median(values).toFixed(1)} of ${values.map((value) => value.toFixed(1)).join(', ')}`);
  return median(values);
}
