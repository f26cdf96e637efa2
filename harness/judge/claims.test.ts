import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ConfigMap } from '../kube/kinds.ts';
import { atLeast, empty, gone, state } from '../observe/states.ts';
import { fakeRun, handled } from '../worker/testing/fake-run.ts';
import { eventually } from './eventually.ts';
import { never, settles, stays } from './holds.ts';

/** The colour of each ConfigMap that is there, by name. */
type World = Record<string, string>;

const blue = { data: { colour: 'blue' } };
const isBlue = (colour: string) => colour === 'blue';

/** What each subject stands for in a world. */
const subjects = {
  object: (world: World) => (world.first ? [world.first] : []),
  collection: (world: World) => Object.values(world),
};

/** Each state with the subjects that it is sound for, and what an author who wrote it would take it to mean. */
const states: Record<string, [state: unknown, soundFor: string | undefined, means: (colours: string[]) => boolean]> = {
  pattern: [blue, 'object', (colours) => colours.some(isBlue)],
  gone: [gone, 'object', (colours) => colours.length === 0],
  atLeast: [atLeast<ConfigMap>(1, blue), 'collection', (colours) => colours.some(isBlue)],
  empty: [empty, 'collection', (colours) => colours.length === 0],
  list: [[blue], undefined, (colours) => colours.some(isBlue)],
  arrayContaining: [expect.arrayContaining([blue]), undefined, (colours) => colours.some(isBlue)],
  listOfPredicates: [[state('blue', () => true)], undefined, (colours) => colours.some(isBlue)],
  function: [(one: ConfigMap) => one.data?.colour === 'blue', undefined, (colours) => colours.some(isBlue)],
  regExp: [{ data: { colour: /blue/ } }, undefined, (colours) => colours.some(isBlue)],
};

const waits = { eventually, settles, never, stays };

/** On a busy machine a window this short can close before its control is sent. */
const arriving = { within: 200, control: handled, controlAfterwards: handled };
const holding = { during: 100, control: handled };

const oneOf = (choices: object) => fc.constantFrom(...Object.keys(choices));
const claim = fc.record({
  wait: oneOf(waits),
  subject: oneOf(subjects),
  state: oneOf(states),
  options: fc.constantFrom('its own', 'its own', 'its own', "another wait's"),
});
const scenario = fc.record({
  changes: fc.array(fc.tuple(fc.constantFrom('first', 'second'), fc.constantFrom('red', 'blue', 'deleted')), {
    maxLength: 4,
  }),
  claims: fc.array(claim, { minLength: 20, maxLength: 20 }),
});

async function playOut({ changes, claims }) {
  const { play } = await fakeRun();
  const worlds: World[] = [{ first: 'red' }, { first: 'red', second: 'red' }];
  const { judgements } = await play(async ({ create, all, verify }) => {
    const first = await create(ConfigMap, 'settings', { metadata: { name: 'first' } });
    const second = await create(ConfigMap, 'settings', { metadata: { name: 'second' } });
    for (const [name, colour] of changes) {
      const { [name]: before, ...others } = worlds.at(-1)!;
      const one = name === 'first' ? first : second;
      if (!before) continue;
      await (colour === 'deleted' ? one.delete() : one.patch({ data: { colour } }));
      worlds.push(colour === 'deleted' ? others : { ...others, [name]: colour });
    }
    await first.catchUp();
    await Promise.all(
      claims.map(({ wait, subject, state: name, options }, index) => {
        const arrives = ['eventually', 'settles'].includes(wait) === (options === 'its own');
        const given = arrives ? arriving : { ...holding, ...(wait === 'settles' && { timeout: 200 }) };
        return verify(String(index), () =>
          waits[wait](subject === 'object' ? first : all(ConfigMap), states[name][0], given),
        );
      }),
    );
  });
  return claims.map((one, index) => ({ ...one, worlds, ...judgements.find(({ name }) => name === String(index)) }));
}

test('no wait passes a claim that is false as its author meant it, and every sound claim gets its verdict', async () => {
  const played = await Promise.all(fc.sample(scenario, { seed: 20_261_230, numRuns: 20 }).map(playOut));

  for (const one of played.flat()) {
    const { wait, subject, options, worlds, verdict } = one;
    const [, soundFor, means] = states[one.state];
    // A collection's record begins before it has a member.
    const past = [...(subject === 'collection' ? [{}] : []), ...worlds].map(subjects[subject]);
    const isTrue = wait === 'never' ? !past.some(means) : means(past.at(-1) as string[]);
    const awaitsTheDeleted = ['eventually', 'settles'].includes(wait) && subject === 'object' && !worlds.at(-1).first;
    const about = JSON.stringify(one);
    if (!isTrue) expect(verdict, about).not.toBe('pass');
    if (options !== 'its own') expect(verdict, about).toBe('inconclusive');
    else if (soundFor === subject) {
      expect(verdict, about).toBe(isTrue ? 'pass' : awaitsTheDeleted ? 'inconclusive' : 'fail');
    } else if (one.state !== 'list' && one.state !== 'arrayContaining') expect(verdict, about).toBe('inconclusive');
  }
  expect(new Set(played.flat().map(({ verdict }) => verdict))).toEqual(new Set(['pass', 'fail', 'inconclusive']));
}, 120_000);
