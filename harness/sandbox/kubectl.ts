import type { DeleteOptions, WriteOptions } from '../kube/client.ts';
import { runLabel, runPriorityClass } from '../kube/labels.ts';
import type { Address, KubeObject } from '../kube/objects.ts';
import { withoutSecrets } from '../kube/secrets.ts';
import { podIn } from './platform/pods.ts';

// Our requests as a person would make them, for the evidence.

export function shellWords(words: string[]): string {
  return words.map((word) => (/^[\w./:@=-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}

export function kubectl(namespace: string | undefined, ...words: string[]): string {
  return shellWords(['kubectl', ...(namespace ? ['--namespace', namespace] : []), ...words]);
}

/**
 * Without the run's label, or `relapse clean` would take a person's own experiment for a leftover, and without the
 * PriorityClass that went with the run.
 */
export function forReuse(manifest: KubeObject): KubeObject {
  const { [runLabel]: runId = '', ...labels } = manifest.metadata.labels ?? {};
  const copy = structuredClone({ ...withoutSecrets(manifest), metadata: { ...manifest.metadata, labels } });
  const spec = podIn(copy)?.spec;
  if (spec?.priorityClassName === runPriorityClass(runId)) delete spec.priorityClassName;
  return copy;
}

const serverDryRun = '--dry-run=server';

type Flags = WriteOptions & { subresource?: string };

function flagsOf({ subresource, fieldManager, as, asGroup, dryRun }: Flags): string[] {
  const named = Object.entries({ subresource, 'field-manager': fieldManager, as, 'as-group': asGroup });
  return [...named.flatMap(([flag, value]) => (value ? `--${flag}=${value}` : [])), ...(dryRun ? [serverDryRun] : [])];
}

function withManifest(words: string[], manifest: KubeObject): string {
  const command = kubectl(undefined, ...words, '--filename', '-');
  return `${command} <<'MANIFEST'\n${JSON.stringify(forReuse(manifest))}\nMANIFEST`;
}

export function kubectlSend(manifest: KubeObject, { apply, ...flags }: Flags & { apply?: boolean } = {}): string {
  return withManifest([...(apply ? ['apply', '--server-side'] : ['create']), ...flagsOf(flags)], manifest);
}

/** Without what names one version of one object, which a later run's would not match. */
export function kubectlReplace(object: KubeObject, flags: Flags): string {
  const { uid: _uid, resourceVersion: _version, managedFields: _fields, ...metadata } = object.metadata;
  return withManifest(['replace', ...flagsOf(flags)], { ...object, metadata });
}

export function kubectlPatch(
  { kind, namespace, name, subresource }: Address,
  patch: string,
  { type = 'merge', ...flags }: WriteOptions & { type?: string } = {},
): string {
  const part = flagsOf({ subresource });
  return kubectl(namespace, 'patch', kind.kind, name, ...part, `--type=${type}`, '--patch', patch, ...flagsOf(flags));
}

export function kubectlDelete({ kind, namespace, name }: Address, options: DeleteOptions): string {
  const cascade = `--cascade=${(options.propagationPolicy ?? 'Background').toLowerCase()}`;
  const grace = `--grace-period=${options.gracePeriodSeconds ?? -1}`;
  return kubectl(namespace, 'delete', kind.kind, name, cascade, grace, '--wait=false');
}

export function kubectlExec({ namespace, name }: Address, command: string[], container?: string): string {
  return kubectl(namespace, 'exec', name, ...(container ? ['--container', container] : []), '--', ...command);
}
