import { EnvironmentError, messageOf } from '../base/errors.ts';
import type { Engine } from './engine/engine.ts';
import { nodesOf, type OwnCluster } from './own-clusters.ts';

/** Enough for a program's last words, which a page of usage may follow. */
const linesShown = 6;

/** A container that was started again has a numbered log for each time, and the one before the last says why it ended. */
const logsOfTheDead = `
for folder in /var/log/pods/kube-system_*/*/; do
  [ "$(ls "$folder" | wc -l)" -gt 1 ] || continue
  echo "== $(basename "$folder")"; cut -d' ' -f4- "$folder$(ls -v "$folder" | tail -n 2 | head -n 1)"
done
for unit in containerd kubelet microshift kube-proxy; do
  systemctl show $unit --property NRestarts,Result | grep -qE 'NRestarts=[1-9]|Result=[^s]' || continue
  echo "== $unit"; journalctl --identifier $unit --lines 200 --output cat
done`;

/** The error of a start that failed, with the last words of each component that died on a node. */
export async function explainFailedStart(engine: Engine, cluster: OwnCluster, error: unknown): Promise<unknown> {
  if (!(error instanceof EnvironmentError)) return error;
  const sections: string[] = [];
  for (const node of await nodesOf(engine, cluster).catch(() => [])) {
    const logs = await engine.run(['exec', node, 'sh', '-c', logsOfTheDead]).catch(() => '');
    for (const log of logs.split(/^== /m).slice(1)) {
      const [component, ...lines] = log.split('\n');
      sections.push(`${component} died on ${node}:\n${causeIn(lines.join('\n')).replace(/^/gm, '  ')}`);
    }
  }
  return new EnvironmentError([messageOf(error), ...sections].join('\n'), { cause: error });
}

/** The lines of a Go program's output that say what went wrong, without its stack, its usage or its chatter. */
export function causeIn(output: string): string {
  const lines = output.split('\n').filter((line) => line.trim() !== '');
  const complaints = lines.filter((line) =>
    /^(error|fatal|panic|flag provided|[EF]\d{4} )|"level":"fatal"/i.test(line),
  );
  return [...new Set(complaints.length > 0 ? complaints : lines)].slice(-linesShown).join('\n');
}
