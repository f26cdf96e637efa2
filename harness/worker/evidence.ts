import { basename, join } from 'node:path';
import { messageOf } from '../base/errors.ts';
import { toYaml } from '../base/kubectl-yaml.ts';
import { redact } from '../base/redaction.ts';
import { Event, Pod } from '../kube/kinds.ts';
import { withoutSecrets } from '../kube/secrets.ts';
import type { Recorder } from '../observe/recorder.ts';
import { writeOwn } from '../output/own-files.ts';
import { forReuse } from '../sandbox/kubectl.ts';

/** Bounds the work on a check with many pods, or in an operator's busy namespace. */
const logsKept = 40;
const logLinesKept = 200;

/**
 * Writes what a person needs to look into a check that did not pass. Call it before anything is deleted.
 * Resolves to the names of the files. One that would be empty is not written, so that no report links to it.
 */
export async function writeEvidence(
  out: string,
  folder: string,
  recorder: Recorder,
  script: () => string,
): Promise<string[]> {
  const manifests = recorder.applied.map(forReuse);
  const changes = recorder.recordings
    .flatMap((recording) => recording.changes)
    .map((change) => ({ ...change, object: withoutSecrets(change.object) }));
  const record = [
    ...changes,
    ...recorder.entries.map(({ command, ...entry }) => (entry.type === 'read' ? { ...entry, command } : entry)),
  ].toSorted((one, other) => one.at - other.at);
  const files: [string, string][] = [
    ['manifests.yaml', manifests.map((manifest) => toYaml(manifest)).join('---\n')],
    ['record.jsonl', lines(record.map((line) => JSON.stringify({ ...line, at: new Date(line.at) })))],
    ['events.txt', lines(recorder.current(Event).map(eventLine))],
    ['repeat.sh', script()],
    ...[...recorder.attachments].map(([file, text]): [string, string] => [basename(file), text]),
    ...(await logsOf(recorder)),
  ];
  const filled = files.filter(([, text]) => text.trim() !== '');
  for (const [file, text] of filled) writeOwn(out, join(folder, file), redact(text));
  return filled.map(([file]) => file);
}

function eventLine({ metadata, type, reason, involvedObject, message }: Event): string {
  return `${metadata.creationTimestamp} ${type} ${reason} ${involvedObject.kind}/${involvedObject.name}: ${message}`;
}

async function logsOf(recorder: Recorder): Promise<[string, string][]> {
  const containers = recorder
    .current(Pod)
    .flatMap(({ metadata, status }) =>
      [...(status?.initContainerStatuses ?? []), ...(status?.containerStatuses ?? [])]
        .filter(({ containerID }) => containerID)
        .map(({ name }) => ({ namespace: metadata.namespace ?? '', pod: metadata.name ?? '', container: name })),
    );
  const logs = containers.slice(0, logsKept).map(async ({ namespace, pod, container }): Promise<[string, string]> => {
    const text = await recorder.reader
      .logs(namespace, pod, { container, tailLines: logLinesKept })
      .catch((error: unknown) => `(no log: ${messageOf(error)})\n`);
    return [join('logs', `${pod}.${container}.log`), text];
  });
  return Promise.all(logs);
}

function lines(texts: string[]): string {
  return texts.map((text) => `${text}\n`).join('');
}
