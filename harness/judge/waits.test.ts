import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { Pod } from '../kube/kinds.ts';
import { atLeast, gone, phase } from '../observe/states.ts';
import type { Watched } from '../sandbox/watched.ts';
import { fakeRun, handled, neverHandled } from '../worker/testing/fake-run.ts';
import { eventually } from './eventually.ts';
import { history, never, stays } from './holds.ts';
import { judged, outcome } from './testing/stage.ts';

const within = 200;
const failing = () => Promise.reject(new Error('the controller is paused'));

describe('eventually', () => {
  test('sees a state however brief', async () => {
    const result = await judged(({ pod, passThrough }) => {
      passThrough(pod, 'Unknown', 'Running');
      return eventually(pod, phase('Unknown'));
    });
    expect(result.verdict).toBe('pass');
  });

  test('does not count a state from before it began', async () => {
    const result = await judged(async ({ pod }) => {
      await pod.patch(phase('Unknown'));
      await eventually(pod, phase('Running'), { within, control: handled });
    });
    expect(result).toMatchObject(outcome('fail', 'though a control was handled'));
    expect(result.judgements).toMatchObject([
      { expected: "{ status: { phase: 'Running' } }", lastSeen: "{ status: { phase: 'Unknown' } }" },
    ]);
  });

  test('does not count a status written for an earlier spec', async () => {
    const result = await judged(async ({ pod }) => {
      await pod.patch({ metadata: { generation: 2 }, status: { observedGeneration: 1 } });
      await eventually(pod, phase('Running'), { within, control: handled });
    });
    expect(result.judgements).toMatchObject([
      { verdict: 'fail', lastSeen: expect.stringContaining('older generation') },
    ]);
  });

  test.each([
    ['no control', {}, outcome('inconclusive', 'no control shows')],
    ['a control that is not handled', { control: neverHandled }, outcome('inconclusive', 'neither was the control')],
    ['a control that fails', { control: failing }, outcome('inconclusive', 'the controller is paused')],
    ['a later control that is handled', { controlAfterwards: handled }, outcome('fail', 'a control was handled')],
    ['a later control that is not', { controlAfterwards: neverHandled }, outcome('inconclusive', 'neither was')],
  ])('judges a missed deadline with %s', async (_, options, expected) => {
    expect(await judged(({ pod }) => eventually(pod, gone, { within, ...options }))).toMatchObject(expected);
  });

  test('is not red when a stalled watch hid the state', async () => {
    const result = await judged(({ pod, server, passThrough }) => {
      server.stallWatches();
      passThrough(pod, 'Succeeded');
      return eventually(pod, phase('Succeeded'), { within, control: handled });
    });
    expect(result).toMatchObject(outcome('inconclusive', 'only after the window closed'));
  });

  test('is not red when the state may have come and gone in a gap', async () => {
    const result = await judged(({ pod, server, passThrough }) => {
      server.loseHistory(() => passThrough(pod, 'Unknown', 'Running'));
      return eventually(pod, phase('Unknown'), { within, control: handled });
    });
    expect(result).toMatchObject(outcome('inconclusive', 'has a gap'));
  });

  test('sets a scene across a gap, and judges after one', async () => {
    const { play, server, passThrough } = await fakeRun();
    const result = await play(async ({ create, given, verify }) => {
      const pod = await create(Pod, 'web');
      server.loseHistory(() => passThrough(pod, 'Running'));
      await given('it runs', () => eventually(pod, phase('Running')));
      await sleep(5);
      passThrough(pod, 'Succeeded');
      await verify('it ends', () => eventually(pod, phase('Succeeded')));
    });
    expect(result.verdict).toBe('pass');
    expect(result.timeline.gaps).not.toEqual([]);
  });

  test('is never red in a scene, even with a handled control', async () => {
    const { play } = await fakeRun();
    const result = await play(async ({ given, create }) => {
      const pod = await create(Pod, 'web');
      await given('it goes', () => eventually(pod, gone, { patience: 500, control: handled }));
    });
    expect(result).toMatchObject(outcome('inconclusive', 'given it goes: Pod/web was not gone within 0.05 s'));
  });
});

describe.each([
  ['never', (pod, options) => never(pod, phase('Unknown'), options)],
  ['stays', (pod, options) => stays(pod, phase('Running'), options)],
] satisfies [string, (pod: Watched<Pod>, options?: object) => Promise<void>][])('%s', (_, holds) => {
  test('passes when nothing happened and the control was handled', async () => {
    expect((await judged(({ pod }) => holds(pod, { during: 100, control: handled }))).verdict).toBe('pass');
  });

  test('is inconclusive when the control was not', async () => {
    const result = await judged(({ pod }) => holds(pod, { control: failing }));
    expect(result).toMatchObject(outcome('inconclusive', 'the control was not handled: the controller is paused'));
  });

  test('fails on a brief violation while the control is under way', async () => {
    const result = await judged(({ pod, passThrough }) =>
      holds(pod, { control: async () => passThrough(pod, 'Unknown', 'Running') }),
    );
    expect(result).toMatchObject(outcome('fail', "but was { status: { phase: 'Unknown' } }"));
  });

  test('fails on a violation that a stalled watch held back', async () => {
    const result = await judged(({ pod, server, passThrough }) => {
      server.stallWatches();
      passThrough(pod, 'Unknown', 'Running');
      return holds(pod, { control: handled });
    });
    expect(result.verdict).toBe('fail');
  });

  test('does not pass across a gap', async () => {
    const result = await judged(({ pod, server, passThrough }) => {
      server.loseHistory(() => passThrough(pod, 'Unknown', 'Running'));
      return holds(pod, { control: handled });
    });
    expect(result).toMatchObject(outcome('inconclusive', 'the record of Pod/web has a gap'));
  });

  test('does not pass when the record cannot be brought up to date', async () => {
    const result = await judged(({ pod, server }) => {
      server.failNext(403, { when: ({ path }) => path.endsWith('/pods') });
      return holds(pod);
    });
    expect(result).toMatchObject(outcome('inconclusive', 'Could not bring the record'));
  });
});

describe('the past', () => {
  test('counts for never, and not for stays', async () => {
    const { play } = await fakeRun();
    const { judgements } = await play(async ({ create, verify }) => {
      const pod = await create(Pod, 'web', phase('Unknown'));
      await pod.patch(phase('Running'));
      await verify('never', () => never(pod, phase('Unknown')));
      await verify('stays', () => stays(pod, phase('Running')));
    });
    expect(judgements.map(({ verdict }) => verdict)).toEqual(['fail', 'pass']);
  });

  test('is whole in a history, even behind a stalled watch', async () => {
    let phases: unknown[] = [];
    await judged(async ({ pod, server, passThrough }) => {
      server.stallWatches();
      passThrough(pod, 'Unknown', 'Succeeded');
      phases = (await history(pod)).map(({ status }) => status?.phase);
    });
    expect(phases).toEqual(['Running', 'Unknown', 'Succeeded']);
  });

  test('is refused by history if it has a gap', async () => {
    const result = await judged(({ pod, server, passThrough }) => {
      server.loseHistory(() => passThrough(pod, 'Unknown', 'Running'));
      return history(pod);
    });
    expect(result).toMatchObject(outcome('inconclusive', 'has a gap'));
  });
});

describe('other subjects', () => {
  test('an object that was never there did not stay', async () => {
    const result = await judged(({ watch }) => stays(watch(Pod, 'misspelt'), phase('Running')));
    expect(result).toMatchObject(outcome('inconclusive', 'Pod/misspelt was never seen'));
  });

  test('a member of a collection stays in sight when it stops fitting the filter', async () => {
    const result = await judged(({ pod, all, passThrough }) => {
      passThrough(pod, 'Failed');
      return never(all(Pod, phase('Running')), atLeast<Pod>(1, phase('Failed')));
    });
    expect(result.verdict).toBe('fail');
  });

  test('a reading is taken afresh', async () => {
    const result = await judged(async ({ read }) => {
      let value = 'up';
      const reading = read('the metric', async () => value);
      await reading.now();
      value = 'down';
      await eventually(reading, 'up', { within, control: handled });
    });
    expect(result.judgements).toMatchObject([{ verdict: 'fail', lastSeen: "'down'" }]);
  });

  test('a reading that failed once is a gap', async () => {
    const result = await judged(({ read }) => {
      let readings = 0;
      const reading = read('the metric', async () => (readings++ === 0 ? failing().then(String) : 'up'));
      return never(reading, 'down', { during: 100 });
    });
    expect(result).toMatchObject(outcome('inconclusive', 'the record of the metric has a gap'));
  });
});
