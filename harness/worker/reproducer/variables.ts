import type { KubeObject } from '../../kube/objects.ts';
import type { Recorder } from '../../observe/recorder.ts';
import { kubectl } from '../../sandbox/kubectl.ts';

/** Puts shell variables in the place of what the cluster chose: generated names, UIDs and node names. */
export class Variables {
  private readonly names = new Map<string, string>();

  constructor(private readonly recorder: Recorder) {}

  declare(value: string, name: string): void {
    this.names.set(value, name);
  }

  /** The command with variables, after the lines that set those which are new. */
  rewrite(command: string, at: number): string[] {
    const objects = this.objectsAt(at);
    const lookUps = objects.flatMap((object) => {
      const { name = '', uid = '', generateName } = object.metadata;
      const isNew = (value: string): boolean => command.includes(value) && !this.names.has(value);
      return [
        ...(generateName && (isNew(name) || isNew(uid)) ? this.siblingsOf(object, objects) : []),
        ...(uid && isNew(uid)
          ? [
              this.assign(
                uid,
                'uid',
                kubectl(object.metadata.namespace, 'get', object.kind, name, '--output=jsonpath={.metadata.uid}'),
              ),
            ]
          : []),
      ];
    });
    return [...lookUps, this.substituted(command)];
  }

  /** All are named at once, by their age: once one is deleted, the others' places change. */
  private siblingsOf({ kind, metadata: { namespace, generateName } }: KubeObject, objects: KubeObject[]): string[] {
    const list = kubectl(namespace, 'get', kind, '--sort-by=.metadata.creationTimestamp', '--output=name');
    return objects
      .filter((other) => other.kind === kind && other.metadata.generateName === generateName)
      .flatMap(({ metadata: { name = '' } }, index) =>
        this.names.has(name)
          ? []
          : this.assign(
              name,
              kind.toLowerCase(),
              `${list} | cut -d/ -f2 | grep '^${generateName}' | sed -n ${index + 1}p`,
            ),
      );
  }

  private assign(value: string, prefix: string, lookUp: string): string {
    const name = `${prefix}${[...this.names.values()].filter((other) => other.startsWith(prefix)).length + 1}`;
    const line = `${name}=$(${this.substituted(lookUp)})`;
    this.names.set(value, name);
    return line;
  }

  /** Those that existed then, oldest first. */
  private objectsAt(at: number): KubeObject[] {
    const objects = new Map<string | undefined, KubeObject>();
    for (const change of this.recorder.recordings.flatMap(({ changes }) => changes).filter((one) => one.at <= at)) {
      if (change.type === 'deleted') objects.delete(change.object.metadata.uid);
      else objects.set(change.object.metadata.uid, change.object);
    }
    return [...objects.values()];
  }

  private substituted(command: string): string {
    const [words = '', manifest] = command.split(` <<'MANIFEST'\n`);
    const replaced = (text: string, by: (name: string, before: string) => string): string =>
      [...this.names]
        .toSorted(([one], [other]) => other.length - one.length)
        .reduce(
          (all, [value, name]) => all.replaceAll(value, (_, offset: number) => by(name, all.slice(0, offset))),
          text,
        );
    const isQuoted = (before: string): boolean => before.replaceAll(`\\'`, '').split(`'`).length % 2 === 0;
    const head = replaced(words, (name, before) => (isQuoted(before) ? `'"$${name}"'` : `"$${name}"`));
    if (manifest === undefined) return head;
    return `${head} <<MANIFEST\n${replaced(manifest.replace(/[\\$`]/g, '\\$&'), (name) => `\${${name}}`)}`;
  }
}
