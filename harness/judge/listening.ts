import { Site } from '../base/site.ts';
import { writeListener, type Write } from '../kube/writes.ts';
import type { Extent } from '../observe/freshness.ts';
import { Reading } from '../observe/reading.ts';
import { readListener, type Subject } from '../observe/subject.ts';
import { readOf } from './reads.ts';
import { requireRealFields } from './real-fields.ts';
import { outsidersRefusal } from './refusers.ts';
import { refuseNearMiss, requireFittingShape } from './shapes.ts';
import { currentStep, isWaiting } from './step-context.ts';

/** Notes each read and write that `work` makes in the activity of the step that makes it. */
export function listening<T>(work: () => T): T {
  return readListener.run(noteRead, () => writeListener.run(noteWrite, work));
}

function noteRead(subject: Subject<unknown>, extent: Extent, wanted: unknown): void {
  const { activity, role, reads, doubts } = currentStep();
  if (!activity || role === 'background') return;
  activity.subjects.add(subject);
  if (wanted !== undefined) requireFittingShape(subject, wanted, new Site());
  if (role === 'judgement') {
    const read = { ...readOf(subject, extent), tested: wanted, repeated: isWaiting() };
    reads.push(read);
    if (wanted === undefined) return;
    doubts.set(read, async () => {
      await requireRealFields<unknown>(subject, wanted, read.site);
      refuseNearMiss(subject, wanted, [read.value], read.site);
    });
    // A scene's wait only decides when to go on, and a scene may well keep a reading from before it acts.
  } else if (!isWaiting() && !(subject instanceof Reading))
    activity.reads.push({ ...readOf(subject, extent), tested: wanted });
}

function noteWrite(write: Write): ((error?: unknown) => void) | undefined {
  const step = currentStep();
  const { activity } = step;
  activity?.writes.push({ ...write, at: Date.now() });
  if (!activity || step.role === 'background') return undefined;
  return (error) => {
    const refusal = outsidersRefusal(write.operation, error, activity.created);
    if (isWaiting()) step.polledRefusal = refusal;
    else if (refusal) activity.refusals.add(refusal);
    if (error) return;
    // A webhook that could not be reached, and then could, has refused nothing.
    for (const earlier of activity.refusals) {
      if (earlier.operation === write.operation && earlier.error.status >= 500) activity.refusals.delete(earlier);
    }
  };
}
