import type { Audit } from '../audit.ts';
import { describeChange, type Change } from '../changes.ts';
import { confirm, withFewest } from '../findings.ts';
import { eachChange, inapplicable, type Rule } from '../rule.ts';
import { describeDifferences, differences, unmasked, type Difference, type Snapshot } from '../snapshots.ts';

/** At three seconds each, this many keep an audit within its five minutes. */
const quickChanges = 8;

export const changeCanBeUndone: Rule = {
  id: 'change-can-be-undone',
  thoroughId: 'every-change-in-the-schema-can-be-undone',
  rule: 'puts its children back as they were when a change is undone',
  judgement: 'a change can be undone',
  reports: [],
  seconds: 40,
  disrupts: true,
  async body(audit, thorough) {
    const { scene, activity, sample } = audit;
    let reachedAChild = false;
    await scene.given('the sample is there', () => audit.begin());
    const tryChange = async (change: Change): Promise<boolean> => {
      const [start, uid] = [activity.writes.length, sample.latest.metadata.uid];
      const { taken, text } = await thereAndBack(audit, change);
      reachedAChild ||=
        sample.latest.metadata.uid === uid && activity.changesFrom(start).some((write) => !sample.is(write));
      if (!text) return taken;
      // A singleton cannot be made anew, and its second try was the second time there and back.
      await confirm(audit.findings, text, async () =>
        sample.singleton ? text : withFewest(change, (edits) => onANewSample(audit, edits)),
      );
      await audit.begin();
      return true;
    };
    await scene.given('each change is made and undone', () =>
      eachChange(audit, thorough ? Infinity : quickChanges, tryChange),
    );
    if (!reachedAChild)
      throw inapplicable(
        'none of the changes reached a child of the sample',
        'List one that does under "changes" in the config.',
      );
  },
};

async function onANewSample(audit: Audit, change: Change): Promise<string | undefined> {
  await audit.begin();
  return (await thereAndBack(audit, change)).text;
}

async function thereAndBack(audit: Audit, change: Change): Promise<{ taken: boolean; text?: string }> {
  const { activity, children, sample } = audit;
  const [objects, uid, known] = [
    await audit.livingChildren(),
    sample.latest.metadata.uid,
    new Set(children.asFound.keys()),
  ];
  const cycle = async (): Promise<boolean> => {
    const interruption = await audit.operator.watchFromNow();
    if (!(await audit.change(change))) return false;
    await audit.settle();
    await audit.undo();
    // That is another rule's to report, and its back-off would be taken for idleness here.
    if (await interruption()) await audit.operator.restart().then(() => activity.rest());
    return true;
  };
  if (!(await cycle())) return { taken: false };
  // The API allowed no way back, so the sample is a new one.
  if (sample.latest.metadata.uid !== uid) return { taken: true };

  const lateComers = [...children.asFound].flatMap(([id, object]) => (known.has(id) ? [] : [object]));
  const before = await audit.snapshot([
    ...objects,
    ...lateComers.filter(({ kind }) => !audit.description.keeps.includes(kind)),
  ]);
  const once = await audit.snapshot();
  if (differences(before, once).length === 0) return { taken: true };

  // A value that is new each time, such as a date or an address, is not one that failed to go back.
  await cycle();
  const noise = differences(once, await audit.snapshot()).filter((one) =>
    one.field ? isSetIn(before, one) && one.was && one.is : true,
  );
  let left: Difference[] = [];
  await activity.until(
    'the children to be as they were',
    async () => (left = unmasked(differences(before, await audit.snapshot()), noise)).length === 0,
  );
  return {
    taken: true,
    text: left.length > 0 ? `after ${describeChange(change)} was undone, ${describeDifferences(left)}` : undefined,
  };
}

function isSetIn(snapshot: Snapshot, { object, field = '' }: Difference): boolean {
  return snapshot.get(object)?.has(field) === true || field.includes('annotations.');
}
