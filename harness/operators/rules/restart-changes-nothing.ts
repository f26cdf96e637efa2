import { timeouts } from '../../observe/timeouts.ts';
import type { Audit } from '../audit.ts';
import { describeChange, type Change } from '../changes.ts';
import { twice } from '../findings.ts';
import { inapplicable, makeTellingChange, type Rule } from '../rule.ts';
import { describeDifferences, differences, unmasked, type Difference, type Snapshot } from '../snapshots.ts';
import { sweep } from '../sweep.ts';
import { describeWrite, type Write } from '../write-log.ts';

/** At about a quarter of a minute each, this many keep an audit within its five minutes. */
const quickKills = 3;

export const restartChangesNothing: Rule = {
  id: 'restart-changes-nothing',
  thoroughId: 'restart-at-any-write-changes-nothing',
  rule: 'ends in the same state as a healthy run, although it is killed between two writes or is down for a while',
  judgement: 'a restart changes nothing',
  reports: [],
  seconds: 120,
  disrupts: true,
  async body(audit, thorough) {
    const { scene } = audit;
    const stages = await scene.given('two healthy runs show what to expect', () => learn(audit));
    const kills = stages.flatMap((stage) =>
      stage.writes.slice(1).map((_, index) => () => killedAfter(audit, stage, index + 1)),
    );
    const tried = thorough ? kills : spread(kills, quickKills);
    const outages = stages.filter(({ change }) => change).map((stage) => () => downWhileChanged(audit, stage));
    const [creation, changing] = stages;
    if (creation && !audit.sample.singleton) outages.push(() => downWhileMadeAgain(audit, creation, changing?.change));
    for (const trial of [...tried, ...outages])
      await scene.given('the operator is restarted', () => twice(audit.findings, trial));
    const hit = stages.reduce((sum, { killedAfter: counts }) => sum + counts.size, 0);
    scene.shortcut(
      `Killed it at ${hit} of the ${kills.length} places between two writes, and kept it down ${outages.length} times.`,
    );
  },
};

/** One thing that is done to the sample, and what a healthy operator does about it. */
interface Stage {
  /** Completes "while the sample …". */
  name: string;
  change?: Change;
  prepare(): Promise<unknown>;
  act(): Promise<unknown>;
  writes: Write[];
  end: Snapshot;
  noise: Difference[];
  /** The counts of writes after which a kill did come before the next. */
  killedAfter: Set<number>;
}

async function learn(audit: Audit): Promise<Stage[]> {
  const { activity, sample } = audit;
  await audit.begin();
  const change = await makeTellingChange(audit);
  const nothingYet = (): Omit<Stage, 'name' | 'prepare' | 'act'> => ({
    writes: [],
    end: new Map(),
    noise: [],
    killedAfter: new Set(),
  });
  const stages: Stage[] = [
    { name: 'was created', prepare: () => sweep(audit), act: () => audit.createAfresh(), ...nothingYet() },
    {
      name: `got ${describeChange(change ?? [])}`,
      change,
      prepare: () => audit.begin(),
      act: () => audit.change(change ?? []),
      ...nothingYet(),
    },
    { name: 'was deleted', prepare: () => audit.begin(), act: () => audit.delete(), ...nothingYet() },
  ].filter((_, index) => (index === 1 ? change : !sample.singleton));
  if (stages.length === 0)
    throw inapplicable('no change reached a child of the sample', 'List one that does under "changes" in the config.');

  for (const round of [1, 2]) {
    await stages[0]?.prepare();
    // What is new with each start of the operator, such as a certificate, differs between healthy runs too.
    if (round === 2) await audit.operator.restart().then(() => activity.rest());
    for (const stage of stages) {
      if (stage.name === 'was deleted') await audit.undo();
      const start = activity.writes.length;
      const acted = await stage.act();
      if (stage.name === 'was deleted') {
        if (await activity.until('the sample to go', () => !sample.exists)) await (acted as () => Promise<void>)();
        await activity.rest();
      } else await (stage.change ? audit.settle() : audit.untilServed(start));
      const end = await endState(audit);
      Object.assign(stage, {
        writes: activity.changesFrom(start),
        noise: round === 2 ? differences(stage.end, end) : [],
        end,
      });
    }
  }
  if (stages.every(({ end }) => end.size <= 1)) throw inapplicable('the operator makes nothing for the sample');
  return stages;
}

/** Of the sample itself, only what a user waits for counts: the rest of a status may tell how it came about. */
async function endState(audit: Audit): Promise<Snapshot> {
  const { exists, saysReady, latest } = audit.sample;
  const finalizers = JSON.stringify(latest.metadata.finalizers?.toSorted() ?? []);
  const snapshot = await audit.snapshot();
  return exists
    ? snapshot.set(
        'the sample',
        new Map([['finalizers', finalizers], ...(saysReady ? [['ready', 'true'] as const] : [])]),
      )
    : snapshot;
}

async function killedAfter(audit: Audit, stage: Stage, count: number): Promise<string | undefined> {
  const { activity, operator } = audit;
  await stage.prepare();
  const [start, heard] = [activity.writes.length, activity.log.writes.length];
  // The next write is refused until the pod has gone, which for the cluster is the same as a kill at that moment.
  await activity.log.order({ refuseAfter: count });
  await stage.act();
  const next = (): Write | undefined => activity.log.writes.slice(heard).find(({ refused }) => refused);
  await activity.until(
    `write ${count + 1}`,
    (quietForMs) => next() ?? (quietForMs > timeouts.statusUpdate && activity.writes.length > start),
  );
  if (next()) stage.killedAfter.add(count);
  const last = activity.changesFrom(start).at(-1);
  await operator.stop();
  await activity.log.order();
  await operator.start();
  return compare(
    audit,
    stage,
    `killed after "${last ? describeWrite(last) : 'no write'}" when the sample ${stage.name}`,
  );
}

async function downWhileChanged(audit: Audit, stage: Stage): Promise<string | undefined> {
  await stage.prepare();
  await audit.operator.stop();
  const refusal = await audit.sample.change(stage.change ?? []);
  await audit.operator.start();
  if (!refusal) return compare(audit, stage, `down while the sample ${stage.name}`);
  audit.scene.shortcut('While the operator is down the sample cannot be changed, so it has no such change to miss.');
  return undefined;
}

/** The first sample is changed, so that what was made for it is wrong for the second. */
async function downWhileMadeAgain(
  audit: Audit,
  creation: Stage,
  change: Change | undefined,
): Promise<string | undefined> {
  const { activity, operator, sample } = audit;
  await audit.begin();
  if (change) await audit.change(change).then(() => activity.rest());
  await operator.stop();
  const isReplaced =
    !(await sample.delete()) &&
    (await activity.until('the sample to go', () => !sample.exists, 1000)) &&
    !(await sample.create());
  await operator.start();
  // Its finalizer or its webhook made the rest wait for it.
  if (!isReplaced) {
    if (sample.exists && !sample.latest.metadata.deletionTimestamp) await audit.delete();
    if (!(await activity.until('the sample to go', () => !sample.exists)))
      return 'down while the sample was deleted, the operator never let it go';
    await audit.create();
  }
  return compare(audit, creation, 'down while the sample was deleted and made again');
}

async function compare(audit: Audit, { end, noise }: Stage, cause: string): Promise<string | undefined> {
  let found: Difference[] = [];
  const isAsHealthy = async (): Promise<boolean> => {
    // A healthy run may have been looked at before its workloads were ready.
    found = unmasked(differences(end, await endState(audit)), noise).filter(
      ({ field, is }) => !(field === 'ready' && is),
    );
    return found.length === 0;
  };
  await audit.activity.rest();
  await audit.activity.until('the state of a healthy run', isAsHealthy);
  return found.length > 0 ? `${cause}: ${describeDifferences(found)}` : undefined;
}

function spread<T>(all: T[], count: number): T[] {
  const places = Array.from({ length: count }, (_, index) => Math.floor(((index + 0.5) * all.length) / count));
  return all.filter((_, index) => places.includes(index));
}
