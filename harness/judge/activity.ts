import type { KubeObject } from '../kube/objects.ts';
import type { Write } from '../kube/writes.ts';
import type { Recorder } from '../observe/recorder.ts';
import type { Subject } from '../observe/subject.ts';
import type { Read } from './reads.ts';
import type { Refusal } from './refusers.ts';

type Removal = NonNullable<Write['removes']> & { at: number };

/** All that a check has read and written, in any step or between them. Each later judgement may rest on it. */
export class Activity {
  /** Plain reads outside any judgement. */
  readonly reads: Read[] = [];
  readonly subjects = new Set<Subject<unknown>>();
  /** Each with when it was sent, by `Date.now()`. */
  readonly writes: (Write & { at: number })[] = [];
  /** By somebody else, and not yet shown to be what the check was after. */
  readonly refusals = new Set<Refusal>();
  /** By UID, the pods whose end the check waited for, or whose end has been explained. */
  readonly expectedToEnd = new Set<string | undefined>();
  /** By UID, the pods that the check waited to see ended by their node. Deleting one first is still interference. */
  readonly expectedToFail = new Set<string | undefined>();

  constructor(readonly recorder: Recorder) {}

  get created(): KubeObject[] {
    return this.writes.flatMap(({ manifest }) => manifest ?? []);
  }

  /** The check's own requests to delete or evict whatever had this object's name. */
  removalsOf({ kind, metadata }: Pick<KubeObject, 'kind' | 'metadata'>): Removal[] {
    return this.writes
      .flatMap(({ removes, at }) => (removes ? [{ ...removes, at }] : []))
      .filter((scope) => scope.kind.kind === kind && (scope.name ?? metadata.name) === metadata.name);
  }
}
