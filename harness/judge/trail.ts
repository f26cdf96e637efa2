import { Site } from '../base/site.ts';
import type { KubeObject } from '../kube/objects.ts';
import { writes, type Write } from '../kube/writes.ts';
import { Reading } from '../observe/reading.ts';
import { reads } from '../observe/reads.ts';
import type { Recorder } from '../observe/recorder.ts';
import { Subject } from '../observe/subject.ts';
import { readOf, type Read } from './currency.ts';
import { requireRealFields } from './real-fields.ts';
import { outsidersRefusal, type Refusal } from './refusals.ts';
import { refuseNearMiss, requireFittingShape } from './shapes.ts';
import { currentStep, isWaiting } from './step-context.ts';

/** All that a check has read and written, in any step or between them. Each later judgement may rest on it. */
export class Trail {
  /** Plain reads outside any judgement. */
  readonly reads: Read[] = [];
  readonly subjects = new Set<Subject<unknown>>();
  readonly writes: Write[] = [];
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

  /** The check's own requests to delete or evict this object. */
  removalsOf({ kind, metadata }: Pick<KubeObject, 'kind' | 'metadata'>): NonNullable<Write['removes']>[] {
    return this.writes
      .flatMap(({ removes }) => removes ?? [])
      .filter((scope) => scope.kind.kind === kind && (scope.name ?? metadata.name) === metadata.name);
  }
}

reads.on('read', (subject, extent, wanted) => {
  const step = currentStep();
  if (!step.trail || step.role === 'errand') return;
  step.trail.subjects.add(subject);
  if (wanted !== undefined) requireFittingShape(subject, wanted, new Site());
  if (step.role === 'judgement') {
    const read = { ...readOf(subject, extent), tested: wanted, repeated: isWaiting() };
    step.reads.push(read);
    if (wanted === undefined) return;
    step.doubts.set(read, async () => {
      await requireRealFields(subject, wanted, read.site);
      refuseNearMiss(subject, wanted, [read.value], read.site);
    });
    // A scene's wait only decides when to go on, and a scene may well keep a reading from before it acts.
  } else if (!isWaiting() && !(subject instanceof Reading))
    step.trail.reads.push({ ...readOf(subject, extent), tested: wanted });
});

writes.on('sent', (write) => currentStep().trail?.writes.push(write));

writes.on('answered', ({ operation }, error) => {
  const step = currentStep();
  const { trail } = step;
  if (!trail || step.role === 'errand') return;
  const refusal = outsidersRefusal(operation, error, trail.created);
  if (isWaiting()) step.polledRefusal = refusal;
  else if (refusal) trail.refusals.add(refusal);
  if (error) return;
  // A webhook that could not be reached, and then could, has refused nothing.
  for (const earlier of trail.refusals) {
    if (earlier.operation === operation && earlier.error.status >= 500) trail.refusals.delete(earlier);
  }
});
