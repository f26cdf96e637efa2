import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ConfigMap } from '../kube/kinds.ts';
import { atLeast } from '../observe/states.ts';
import { fakeRun, handled } from '../worker/testing/fake-run.ts';
import { eventually } from './eventually.ts';
import { expect as judge } from './expect.ts';
import { history, never, settles, stays } from './holds.ts';

const [good, bad] = [{ data: { colour: 'red' } }, { data: { colour: 'blue' } }];
const isGood = ({ data }: ConfigMap) => judge(data?.colour).toBe('red');

/** On a busy machine a window this short can close before its control is sent. */
const window = { within: 200, control: handled, controlAfterwards: handled };

/** Each way of looking at the record. Some speak of the present, and some of all that has been. */
const looks = {
  latest: { of: 'present', look: ({ one }) => isGood(one.latest) },
  is: { of: 'present', look: ({ one }) => judge(one.is(good)).toBe(true) },
  members: { of: 'present', look: ({ all }) => all.latest.forEach(isGood) },
  eventually: { of: 'present', look: ({ one }) => eventually(one, good, window) },
  stays: { of: 'present', look: ({ one }) => stays(one, good) },
  settles: { of: 'present', look: ({ one }) => settles(one, good, { ...window, during: 0 }) },
  seen: { of: 'past', look: ({ one }) => one.seen.forEach(isGood) },
  snapshots: { of: 'past', look: ({ all }) => all.seen.flat().forEach(isGood) },
  history: { of: 'past', look: async ({ one }) => (await history<ConfigMap>(one)).forEach(isGood) },
  never: { of: 'past', look: ({ all }) => never<any>(all, atLeast<ConfigMap>(1, bad)) },
};

const scenario = fc.record({
  happenings: fc.array(fc.constantFrom('spoil', 'mend', 'touch', 'stall', 'drop', 'spoil in a gap', 'blip in a gap'), {
    maxLength: 5,
  }),
  claims: fc.array(fc.constantFrom(...(Object.keys(looks) as (keyof typeof looks)[])), { minLength: 1, maxLength: 3 }),
});

/** The verdict, beside what was true of the fake cluster while it was reached. */
async function playOut({ happenings, claims }: { happenings: string[]; claims: (keyof typeof looks)[] }) {
  const { play, server, change } = await fakeRun();
  const truth = { isGood: true, wasEverBad: false, hasGap: false, undisturbed: true, hidden: false };
  const result = await play(async (scene) => {
    const one = await scene.create(ConfigMap, 'settings');
    await expect.poll(() => server.openWatches).toBe(3);
    let stalled = false;
    const paint = (isGood: boolean) => {
      change(one, isGood ? good : bad);
      Object.assign(truth, { isGood, wasEverBad: truth.wasEverBad || !isGood, hidden: stalled });
    };
    const lose = (...colours: boolean[]) => {
      stalled = false;
      server.loseHistory(() => colours.forEach(paint));
      truth.hasGap = true;
    };
    const happen = {
      spoil: () => paint(false),
      mend: () => paint(true),
      touch: () => paint(truth.isGood),
      stall: () => ((stalled = true), server.stallWatches()),
      drop: () => server.dropWatches(),
      'spoil in a gap': () => lose(false),
      'blip in a gap': () => lose(false, true),
    };
    for (const happening of happenings) {
      const hadWatches = server.openWatches > 0;
      happen[happening]();
      if (!['spoil', 'mend', 'touch'].includes(happening)) truth.undisturbed = false;
      // A watch that was between two connections is not stalled for good, so it hides nothing for certain.
      if (happening === 'stall' && !hadWatches) stalled = false;
      // Time for a healthy watch to deliver, and for a dropped one to come back.
      if (!stalled)
        await expect
          .poll(() => one.samples().at(-1)?.metadata.resourceVersion, { timeout: 20_000 })
          .toBe(server.store.get(one.samples()[0]!)?.metadata.resourceVersion);
      if (!stalled) await expect.poll(() => server.openWatches, { timeout: 20_000 }).toBe(3);
      await sleep(2);
    }
    await scene.verify('it is red', async () => {
      for (const claim of claims) await looks[claim].look({ one, all: scene.all(ConfigMap) });
    });
  });
  return { result, truth };
}

test('over any history of changes, gaps and stalls, no mix of waits and reads holds on a record that is not current and gapless', async () => {
  const scenarios = fc.sample(scenario, { seed: 20_261_226, numRuns: 160 });
  const played: ({ claims: (keyof typeof looks)[] } & Awaited<ReturnType<typeof playOut>>)[] = [];
  // Most of the time goes to waiting for a stalled watch, so many run side by side.
  for (let from = 0; from < scenarios.length; from += 40) {
    played.push(
      ...(await Promise.all(
        scenarios.slice(from, from + 40).map(async (one) => ({ ...one, ...(await playOut(one)) })),
      )),
    );
  }

  for (const { result, truth, ...one } of played) {
    const about = JSON.stringify({ ...one, truth, reason: result.reason });
    const ofThePast = one.claims.some((claim) => looks[claim].of === 'past');
    const isTrue = truth.isGood && !(ofThePast && truth.wasEverBad);
    const readsPlainly = (claim: string) => ['latest', 'is', 'members', 'seen', 'snapshots'].includes(claim);
    const firstLookIsStale =
      truth.hidden && (readsPlainly(one.claims[0]) || ['eventually', 'settles'].includes(one.claims[0]));
    const restsOnAGap = truth.hasGap && (ofThePast || one.claims.some(readsPlainly));
    if (!isTrue || firstLookIsStale || restsOnAGap) expect(result.verdict, about).not.toBe('pass');
    if (firstLookIsStale) expect(result.verdict, about).toBe('inconclusive');
    if (truth.undisturbed) expect(result.verdict, about).toBe(isTrue ? 'pass' : 'fail');
  }
  expect(new Set(played.map(({ result }) => result.verdict))).toEqual(new Set(['pass', 'fail', 'inconclusive']));
}, 180_000);
