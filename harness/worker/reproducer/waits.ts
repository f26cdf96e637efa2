import type { Wait } from '../../observe/recorder.ts';
import { describeState, gone, isPlainObject, type State } from '../../observe/states.ts';
import { RecordedSubject } from '../../observe/subject.ts';
import { kubectl } from '../../sandbox/kubectl.ts';
import { Watched } from '../../sandbox/watched.ts';

/** The same as a scene is given. */
const patience = '--timeout=120s';

/** The wait with kubectl, or where kubectl cannot express it, a pause as long as it took. */
export function waitCommands({ subject, role, state, waitingFor, from, to }: Wait): string[] {
  const isArrival = role === 'scene' && waitingFor === describeState(state as State<unknown>);
  const conditions = isArrival && subject instanceof Watched ? conditionsOf(state) : undefined;
  if (conditions && subject instanceof Watched) {
    const { namespace } = subject.address;
    return conditions.map((condition) => kubectl(namespace, 'wait', subject.label, `--for=${condition}`, patience));
  }
  const seconds = Math.round((to - from) / 1000);
  // A judged window is not stretched: some bugs clear by themselves.
  return [`sleep ${role === 'judgement' ? Math.max(1, seconds) : seconds + 2}`];
}

/** Shows what a judgement looked at. A reading's own request is among the commands already. */
export function lookCommand({ subject }: Wait): string | undefined {
  if (!(subject instanceof RecordedSubject)) return undefined;
  const { kind, namespace } = subject.recording.scope;
  if (subject instanceof Watched) return kubectl(namespace, 'get', subject.label, '--output=yaml');
  return kubectl(namespace, 'get', kind.kind, ...(['Pod', 'Event'].includes(kind.kind) ? [] : ['--output=yaml']));
}

function conditionsOf(state: unknown): string[] | undefined {
  if (state === gone) return ['delete'];
  const leaves = leavesOf(state, '');
  return leaves.length > 0 && leaves.every((leaf) => leaf !== undefined) ? leaves : undefined;
}

function leavesOf(value: unknown, path: string): (string | undefined)[] {
  if (['string', 'number', 'boolean'].includes(typeof value)) return [`jsonpath={${path}}=${String(value)}`];
  if (isPlainObject(value))
    return Object.entries(value).flatMap(([key, item]) => leavesOf(item, `${path}.${key.replaceAll('.', '\\.')}`));
  if (!Array.isArray(value)) return [undefined];
  return value.flatMap((item: unknown) => {
    const key = ['type', 'name'].find((name) => isPlainObject(item) && name in item);
    return key && isPlainObject(item) ? leavesOf(item, `${path}[?(@.${key}=="${String(item[key])}")]`) : [undefined];
  });
}
