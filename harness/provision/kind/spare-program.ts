import type { Engine } from '../engine/engine.ts';
import { pidOf, spareMark } from './node-programs.ts';

/** A folder that is empty whenever a spare program starts. */
export const scratchFolder = '/tmp/spare';

/** The line with which Go's runtime gives up. A panic that a program recovers from is only logged. */
const panicLine = /^(panic|fatal error|SIG[A-Z]+): /m;

/** Enough for a panic and the stack of its goroutine. The other goroutines' can run to megabytes. */
const panicLength = 8000;
const lastLines = 8;

/** As long as a node leaves one of its programs stopped, in tenths of a second. */
const originalTries = 1800;

/** Shell that sets $original to the process id of the cluster's own copy, which may be in the middle of a restart. */
export function findOriginal(name: string): string {
  return `
for try in $(seq ${originalTries}); do original=$(${pidOf(name)}) && break; sleep 0.1; done
[ -n "$original" ] || { echo "the cluster's own ${name} is not running" >&2; exit 1; }`;
}

/**
 * It sees the files of the cluster's own copy, so whatever that is configured with is there. It lives for as long as
 * standard input is open, so a killed run leaves nothing running. The lock makes a second run wait for the first.
 */
const launcher = (name: string): string => `
exec 9>/run/spare-${name}.lock 3<&0
flock 9
${findOriginal(name)}
rm -rf /proc/$original/root${scratchFolder}
${spareMark}=1 nsenter --target $original --mount "$(readlink /proc/$original/exe)" "$@" >&2 &
spare=$!
(read -r signal <&3 || signal=KILL; kill -$signal $spare) >/dev/null 2>&1 9>&- &
echo started
wait $spare || true
kill $! 2>/dev/null || true`;

/** A second copy of a program that runs in a pod on a node of our own. */
export interface SpareProgram {
  /** Once it has ended: its panic and stack, or else its last lines. A program that is panicking is waited for. */
  ending(): Promise<Ending | undefined>;
  stop(signal?: 'KILL' | 'ABRT'): Promise<void>;
}

export interface Ending {
  panicked: boolean;
  lastWords: string;
}

export async function startSpare(engine: Engine, node: string, name: string, flags: string[]): Promise<SpareProgram> {
  const { execa } = await import('execa');
  const args = ['exec', '--interactive', node, 'sh', '-ec', launcher(name), name, ...flags];
  const child = execa(engine.name, args, { env: engine.env, reject: false, buffer: false, detached: true });
  let log = '';
  let hasEnded = false;
  child.stderr.setEncoding('utf8').on('data', (text: string) => (log += text));
  const ended = child.then(() => void (hasEnded = true));
  await Promise.race([new Promise((resolve) => child.stdout.once('data', resolve)), ended]);
  return {
    async ending() {
      if (!hasEnded && !panicLine.test(log)) return undefined;
      await ended;
      const at = log.search(panicLine);
      const lastWords = at < 0 ? log.trim().split('\n').slice(-lastLines).join('\n') : log.slice(at, at + panicLength);
      return { panicked: at >= 0, lastWords };
    },
    stop(signal = 'KILL') {
      if (child.stdin.writable) child.stdin.end(`${signal}\n`);
      return ended;
    },
  };
}
