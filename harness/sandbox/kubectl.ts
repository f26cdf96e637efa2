import type { DeleteOptions } from '../kube/client.ts';
import { runLabel } from '../kube/labels.ts';
import type { Address, KubeObject } from '../kube/objects.ts';
import { withoutSecrets } from '../kube/secrets.ts';

// Our requests as a person would make them, for the evidence.

export function shellWords(words: string[]): string {
  return words.map((word) => (/^[\w./:@=-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}

export function kubectl(namespace: string | undefined, ...words: string[]): string {
  return shellWords(['kubectl', ...(namespace ? ['--namespace', namespace] : []), ...words]);
}

/** Without the run's label, or `relapse clean` would take a person's own experiment for a leftover. */
export function forReuse(manifest: KubeObject): KubeObject {
  const { [runLabel]: _, ...labels } = manifest.metadata.labels ?? {};
  return { ...withoutSecrets(manifest), metadata: { ...manifest.metadata, labels } };
}

export const serverDryRun = '--dry-run=server';

export function kubectlSend(manifest: KubeObject, apply: boolean = false, dryRun: boolean = false): string {
  const command = kubectl(
    undefined,
    ...(apply ? ['apply', '--server-side'] : ['create']),
    ...(dryRun ? [serverDryRun] : []),
    '--filename',
    '-',
  );
  return `${command} <<'MANIFEST'\n${JSON.stringify(forReuse(manifest))}\nMANIFEST`;
}

export function kubectlPatch({ kind, namespace, name, subresource }: Address, patch: string, type = 'merge'): string {
  const part = subresource ? [`--subresource=${subresource}`] : [];
  return kubectl(namespace, 'patch', kind.kind, name, ...part, `--type=${type}`, '--patch', patch);
}

export function kubectlDelete({ kind, namespace, name }: Address, options: DeleteOptions): string {
  const cascade = `--cascade=${(options.propagationPolicy ?? 'Background').toLowerCase()}`;
  const grace = `--grace-period=${options.gracePeriodSeconds ?? -1}`;
  return kubectl(namespace, 'delete', kind.kind, name, cascade, grace, '--wait=false');
}

export function kubectlExec({ namespace, name }: Address, command: string[], container?: string): string {
  return kubectl(namespace, 'exec', name, ...(container ? ['--container', container] : []), '--', ...command);
}
