// An author's mistake ends as inconclusive, with its place; the sound way of saying the same thing still gets a verdict.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import type { Scene } from '../check/scene.ts';
import { ConfigMap, Job, Pod, ResourceQuota } from '../kube/kinds.ts';
import { failure } from '../kube/testing/fake-api-server.ts';
import { atLeast, empty, gone, phase, state } from '../observe/states.ts';
import { sampleKnownBug } from '../results/testing/samples.ts';
import type { Watched } from '../sandbox/watched.ts';
import { fakeRun, handled } from '../worker/testing/fake-run.ts';
import { attempt } from './attempt.ts';
import { eventually } from './eventually.ts';
import { expect as judge } from './expect.ts';
import { never, settles, stays } from './holds.ts';
import { judged, outcome, staged, type Stage } from './testing/stage.ts';

type Case = [string, (stage: Stage) => unknown, string];

const control = handled;
const holds = () => judge(1).toBe(1);

function mistakes(cases: Case[]) {
  test.each(cases)('%s is inconclusive', async (_, judgement, reason) => {
    const result = await judged(judgement);
    expect(result).toMatchObject(outcome('inconclusive', reason));
    expect(result.reason).toMatch(/\(at \S*mistakes\.test\.ts:\d+\)$/);
  });
}

function sound(cases: Case[]) {
  test.each(cases)('%s gets its verdict', async (_, judgement, verdict) => {
    const { reason, ...result } = await judged(judgement);
    expect(result.verdict, reason).toBe(verdict);
  });
}

test('a refusal gives the line of the mistake', async () => {
  const { reason } = await judged(({ watch }) => never(watch(Pod, 'on-this-line'), phase('Failed')));
  const line = Number(/:(\d+)\)$/.exec(reason)?.[1]);
  expect(readFileSync(import.meta.filename, 'utf8').split('\n')[line - 1]).toContain('on-this-line');
});

describe('a stalled or gapped record:', () => {
  const stall = ({ server, pod, passThrough }: Stage) => {
    server.stallWatches();
    passThrough(pod, 'Failed');
  };
  const isRunning = (pod: Pod) => judge(pod.status?.phase).toBe('Running');
  const behind = 'the record of Pod/web was behind the cluster';

  mistakes([
    ['latest behind a stall', (stage) => (stall(stage), isRunning(stage.pod.latest)), behind],
    [
      'a violation read behind a stall',
      (stage) => (stall(stage), judge(stage.pod.is(phase('Failed'))).toBe(true)),
      behind,
    ],
    [
      'eventually, on a value that is out of date',
      (stage) => (stall(stage), eventually(stage.pod, phase('Running'))),
      behind,
    ],
    [
      'everyMember, when one came and went behind a stall',
      ({ server, all, namespace }) => {
        server.stallWatches();
        server.store.remove(server.store.put({ ...Pod, metadata: { name: 'brief', namespace } }));
        judge(all(Pod).everyMember).toHaveLength(1);
      },
      'the record of Pods was behind the cluster',
    ],
    [
      'seen, across a gap',
      ({ server, pod, passThrough }) => {
        server.loseHistory(() => passThrough(pod, 'Failed', 'Running'));
        pod.seen.forEach(isRunning);
      },
      'the record of Pod/web has a gap',
    ],
    [
      'eventually, across a gap',
      ({ server, pod, passThrough }) => {
        server.loseHistory(() => passThrough(pod, 'Succeeded'));
        return eventually(pod, phase('Succeeded'));
      },
      'the record of Pod/web has a gap',
    ],
    [
      'latest, with the change on its way',
      async ({ pod, passThrough }) => (passThrough(pod, 'Failed'), isRunning(pod.latest)),
      'Pod/web was changing as it was read',
    ],
    [
      'a reading from before the last action',
      async ({ read, pod }) => {
        let value = 'up';
        const reading = read('the metric', async () => value);
        await reading.now();
        await new Promise((resolve) => setTimeout(resolve, 5));
        await pod.patch({ metadata: { labels: { [(value = 'down')]: 'yes' } } });
        judge(reading.latest).toBe('up');
      },
      'the record of the metric held an old value; use now()',
    ],
  ]);

  test('a read before the judgement counts too', async () => {
    const result = await staged((stage) => {
      stall(stage);
      const { latest } = stage.pod;
      return stage.verify('it runs', () => isRunning(latest));
    });
    expect(result).toMatchObject(outcome('inconclusive', behind));
  });

  sound([
    ['latest on a healthy watch', ({ pod }) => isRunning(pod.latest), 'pass'],
    ['seen on a healthy watch', ({ pod }) => judge(pod.seen).toHaveLength(2), 'fail'],
    [
      'latest, with some other change on its way',
      ({ pod, change }) => (change(pod, { spec: { nodeName: 'a' } }), isRunning(pod.latest)),
      'pass',
    ],
  ]);
});

describe('a subject that was never there, or a field that cannot be:', () => {
  const labelled = (app: string) => ({ metadata: { labels: { app } } });
  const misspelt: any = { status: { phaze: 'Running' } };

  mistakes([
    [
      'never on a misspelt name',
      ({ watch }) => never(watch(Pod, 'wbe'), phase('Running'), { control }),
      'Pod/wbe was never seen',
    ],
    [
      'never on a filter that matches nothing',
      ({ all }) => never(all(Pod, labelled('wbe')), atLeast(1), { control }),
      'never had a member',
    ],
    [
      'eventually empty, on such a filter',
      ({ all }) => eventually<Pod[]>(all(Pod, labelled('wbe')), empty),
      'never had a member',
    ],
    [
      'never on the events of a misspelt name',
      ({ events, watch }) => never(events(watch(Pod, 'wbe')), atLeast(1)),
      'never had a member',
    ],
    [
      'never on a misspelt field',
      ({ pod }) => never(pod, misspelt),
      'a Pod has no field status.phaze; the nearest is "phase"',
    ],
    ['stays on a misspelt field', ({ pod }) => stays(pod, misspelt), 'a Pod has no field status.phaze'],
    [
      'eventually on a misspelt field',
      ({ pod }) => eventually(pod, misspelt, { within: 100, control }),
      'has no field status.phaze',
    ],
    [
      'the absence of a misspelt field',
      ({ pod }) => eventually<any>(pod, { status: { phaze: undefined } }),
      'has no field status.phaze',
    ],
    [
      'a misspelt field of members',
      ({ all }) => never(all(Pod), atLeast<Pod>(1, misspelt)),
      'has no field status.phaze',
    ],
    ['a misspelt field in a filter', ({ all }) => stays<Pod[]>(all(Pod, misspelt), empty), 'has no field status.phaze'],
    ['a misspelt field in is', ({ pod }) => judge(pod.is(misspelt)).toBe(false), 'has no field status.phaze'],
    [
      'a misspelt field in a predicate',
      ({ pod }) =>
        never(
          pod,
          state('up', (one: any) => one.status.phaze === 'Running'),
        ),
      'has no field status.phaze',
    ],
    ['a misspelt phase', ({ pod }) => never(pod, phase('Runing')), 'status.phase cannot be "Runing"'],
    [
      'a number in quotes',
      ({ pod }) => never<any>(pod, { status: { containerStatuses: [{ restartCount: '1' }] } }),
      'status.containerStatuses[].restartCount cannot be "1"',
    ],
    [
      'an unseen field of a kind with no schema',
      async ({ create }) => never<any>(await create(ConfigMap, 'settings'), { data: { color: 'red' } }),
      'data.color was never seen in ConfigMap/settings',
    ],
    [
      'an unseen field of a reading',
      ({ read }) =>
        never<any>(
          read('it', async () => ({ up: true })),
          { pu: true },
        ),
      'pu was never seen',
    ],
  ]);

  sound([
    ['a field that only the schema has', ({ pod }) => never(pod, { status: { reason: 'Evicted' } }), 'pass'],
    ['a label that is not there', ({ pod }) => never(pod, labelled('old')), 'pass'],
    ['no pod in a state', ({ all }) => never(all(Pod, phase('Failed')), atLeast(1)), 'pass'],
    [
      'an absent object, when the control trips the same state',
      ({ watch, create }) => {
        const sibling = async () => eventually(await create(Pod, 'web', { metadata: { name: 'allowed' } }), {});
        return never(watch(Pod, 'forbidden'), {}, { control: sibling });
      },
      'pass',
    ],
  ]);
});

describe('a state that cannot match its subject:', () => {
  const running = phase('Running');
  const twoPods = async ({ create, all }: Stage) => {
    await create(Pod, 'web', { metadata: { name: 'other', finalizers: ['a/b', 'a/c'] }, ...phase('Failed') });
    return all(Pod);
  };
  const shape = 'but in another shape';

  mistakes([
    ['a list of one, for one member of two', async (stage) => never(await twoPods(stage), [phase('Failed')]), shape],
    ['the same in is', async (stage) => judge((await twoPods(stage)).is([running])).toBe(false), shape],
    ['a pattern in arrayContaining', ({ all }) => never(all(Pod), judge.arrayContaining([running])), shape],
    [
      'one item of a list in a member',
      async (stage) => never(await twoPods(stage), atLeast<Pod>(1, { metadata: { finalizers: ['a/c'] } })),
      shape,
    ],
    [
      'a number for text',
      ({ read }) =>
        never<any>(
          read('it', async () => '0'),
          0,
        ),
      shape,
    ],
    ['gone, for a collection', async ({ all, pod }) => (await pod.delete(), never(all(Pod), gone)), 'use empty'],
    ['gone, for its members', ({ all }) => never(all(Pod), atLeast<Pod>(1, gone)), 'is no member'],
    ['gone, as a filter', ({ all }) => never(all(Pod, gone), atLeast(1)), 'is no member'],
    ["an object's state, for a collection", ({ all }) => never<any>(all(Pod), {}), 'use atLeast(1, STATE)'],
    ['a count, for an object', ({ pod }) => never<any>(pod, atLeast(1)), 'are for a collection'],
    [
      'a count, for a number',
      ({ read }) =>
        never<any>(
          read('it', async () => 2),
          atLeast(1),
        ),
      'cannot be counted',
    ],
    ['text, for an object', ({ pod }) => never<any>(pod, 'Running'), 'the state is for a single value'],
    ['a bare function', ({ pod }) => never<any>(pod, () => true), 'wrap it in state'],
    ['a regular expression', ({ pod }) => never<any>(pod, { status: { phase: /Run/ } }), 'expect.stringMatching'],
    ['a predicate in a list', ({ all }) => never<any>(all(Pod), [state('any', () => true)]), 'inside a pattern'],
  ]);

  sound([
    ['a list that is the whole collection', ({ all }) => never(all(Pod), [running]), 'fail'],
    ['a list that no member fits', async (stage) => never(await twoPods(stage), [phase('Unknown')]), 'pass'],
    ['a list that is longer than the collection', ({ all }) => never(all(Pod), [{}, {}]), 'pass'],
  ]);
});

describe('an option that would not be read:', () => {
  const given = (wait, options: unknown) => (stage: Stage) => wait(stage.pod, phase('Running'), options);

  mistakes([
    ['within, for stays', given(stays, { within: 5000, control }), 'stays does not read the option "within"'],
    ['during, for eventually', given(eventually, { during: 5000 }), 'does not read the option "during"'],
    ['patience, in a judgement', given(eventually, { patience: 5000 }), 'where the window is "within"'],
    ['a bare number', given(stays, 5000), 'stays takes { during, control }'],
    ['seconds', given(eventually, { within: 3 }), 'for 3 s, write 3000'],
    ['a window in words', given(stays, { during: '5s' }), 'not a number of milliseconds'],
    ['a control that was called', given(eventually, { control: control() }), 'which is not a function'],
    ['a misspelling, for attempt', () => attempt(control, { status: [429] } as any), 'the option "status"'],
  ]);

  test('a misspelling, for verify', async () => {
    const result = await staged(({ verify }) => verify('it', holds, { raceWasRan: () => false } as any));
    expect(result).toMatchObject(outcome('inconclusive', 'verify does not read the option "raceWasRan"'));
  });
});

describe('a failure that is swallowed, or a result that is dropped:', () => {
  const swallow = () => {
    try {
      judge(1).toBe(2);
    } catch {
      // As the author would.
    }
  };
  const runs = ({ pod }: Stage) => eventually(pod, phase('Running'));

  mistakes([
    ['an expect that is caught', swallow, 'the failure was caught'],
    ['an awaited one', () => judge(Promise.resolve(1)).resolves.toBe(2).catch(String), 'the failure was caught'],
    ['no matcher after a wait', async (stage) => (await runs(stage), void judge(false)), 'has no matcher'],
    ['a promise for a value', () => judge(Promise.resolve()).toBeDefined(), 'was given a promise'],
  ]);

  test.each<Case>([
    ['an async predicate', ({ pod }) => eventually(pod, state<Pod>('no', (async () => false) as any)), 'is async'],
    ['false after a wait', async (stage) => (await runs(stage), false), 'returned false'],
    ['false beside a wait', (stage) => Promise.all([runs(stage), Promise.resolve(false)]), 'returned false'],
    ['a function after a wait', async (stage) => (await runs(stage), holds), 'never called'],
  ])('%s is inconclusive', async (_, judgement, reason) => {
    expect(await judged(judgement)).toMatchObject(outcome('inconclusive', reason));
  });

  test.each<[string, (stage: Stage) => unknown]>([
    ['an expect in the body', swallow],
    ['an expect in a given', ({ given }) => given('a step', swallow)],
    ['a given', ({ given }) => given('a step', () => judge(1).toBe(2)).catch(String)],
  ])('%s that is caught is no pass', async (_, scene) => {
    const result = await staged(async (stage) => (await scene(stage), stage.verify('it', holds)));
    expect(result).toMatchObject(outcome('inconclusive', 'the failure was caught'));
  });

  sound([
    [
      'a wait for false',
      ({ read }) =>
        eventually(
          read('it', async () => false),
          false,
        ),
      'pass',
    ],
    [
      'a reading whose expect fails at first',
      ({ read }) => {
        let tries = 0;
        return eventually(
          read('it', async () => (judge((tries += 1)).toBe(2), 'up')),
          'up',
        );
      },
      'pass',
    ],
    ['a control that is only named', ({ pod }) => stays(pod, {}, { control: async () => control }), 'inconclusive'],
    [
      'a control that does not await its wait',
      ({ pod }) => stays(pod, {}, { control: async () => void eventually(pod, gone).catch(String) }),
      'inconclusive',
    ],
  ]);
});

describe('a watch that is a second behind:', () => {
  /** The pod has failed, and the record has yet to show it. */
  async function behind(body: (stage: Scene & { pod: Watched<Pod> }) => Promise<unknown>) {
    const { cluster, play, passThrough } = await fakeRun();
    const watch = cluster.client.watch.bind(cluster.client);
    let isLate = false;
    cluster.client.watch = (route, { onEvent, ...options }: any) =>
      watch(route, {
        ...options,
        onEvent: (event) => (isLate ? setTimeout(() => onEvent(event), 1000) : onEvent(event)),
      });
    return play(async (scene) => {
      const pod = await scene.create(Pod, 'web', phase('Running'));
      isLate = true;
      passThrough(pod, 'Failed');
      await body({ ...scene, pod });
    });
  }
  const later = (look: () => unknown) => async () => (await sleep(5), look());

  test.each<[string, Parameters<typeof behind>[0]]>([
    ['eventually', ({ verify, pod }) => verify('it', () => eventually(pod, phase('Running')))],
    ['stays', ({ verify, pod }) => verify('it', () => stays(pod, phase('Failed')))],
    [
      'is',
      ({ verify, pod }) =>
        verify(
          'it',
          later(() => judge(pod.is(phase('Running'))).toBe(true)),
        ),
    ],
    [
      'latest',
      ({ verify, pod }) =>
        verify(
          'it',
          later(() => judge(pod.latest.status?.phase).toBe('Running')),
        ),
    ],
    [
      'a read in the scene',
      ({ verify, pod: { latest } }) => verify('it', () => judge(latest.status?.phase).toBe('Running')),
    ],
  ])('%s gets no verdict', async (_, body) => {
    expect(await behind(body)).toMatchObject(outcome('inconclusive', 'was behind the cluster'));
  });

  test('a state that the change leaves alone gets its verdict', async () => {
    const result = await behind(({ verify, pod }) =>
      verify('it', () => eventually(pod, { metadata: { name: 'web' } })),
    );
    expect(result.verdict, result.reason).toBe('pass');
  });

  mistakes([
    [
      'a reading that is half a second old',
      async ({ read }) => {
        const values = ['up', 'down'];
        const reading = read('the metric', async () => values.shift());
        await reading.now();
        await sleep(500);
        judge(reading.latest).toBe('up');
      },
      'held an old value',
    ],
  ]);
});

describe('a judgement that the metadata names', () => {
  const metadata = {
    file: import.meta.filename,
    knownBugs: [sampleKnownBug('the judgement left out', ['1.33.0'])],
  };

  test('and that never ran is inconclusive', async () => {
    const result = await staged(({ verify }) => verify('another', holds), metadata);
    expect(result).toMatchObject(
      outcome('inconclusive', 'the judgement "the judgement left out", which never ran; those that did: "another"'),
    );
    expect(result.reason).toMatch(/mistakes\.test\.ts:\d{3}\)$/);
  });

  test('counts for a fault too', async () => {
    const faults = [{ name: 'it', level: 'fault' as const, breaks: 'left out', shows: /./ }];
    expect(await staged(({ verify }) => verify('another', holds), { faults })).toMatchObject(
      outcome('inconclusive', 'never ran'),
    );
  });

  test('need not run after a red one', async () => {
    const result = await staged(({ verify }) => verify('another', () => judge(1).toBe(2)), metadata);
    expect(result).toMatchObject(outcome('fail', 'expected 1 to be 2'));
  });
});

describe('a number that is NaN or infinite:', () => {
  const [noTime, noDelay] = [Date.parse(''), 10 - Math.max()];

  mistakes([
    ['an infinite delay', () => judge(noDelay, 'the delay').toBeGreaterThan(9), 'the delay came out as Infinity'],
    ['NaN under not', () => judge(noTime).not.toBeGreaterThan(9), 'came out as NaN'],
    ['NaN that would be red', () => judge(noTime).toBeGreaterThan(9), 'came out as NaN'],
    ['an infinite bound', () => judge(5).toBeLessThan(noDelay), 'is compared with came out as Infinity'],
    ['NaN in a list', () => judge([1, noTime]).not.toContain(0), 'came out as NaN'],
    ['NaN that is awaited', () => judge(Promise.resolve(noTime)).resolves.not.toBe(0), 'came out as NaN'],
    [
      'a window of NaN',
      ({ pod }) => stays(pod, phase('Running'), { during: noTime }),
      "the wait's window came out as NaN",
    ],
    ['a count of NaN', ({ all }) => never(all(Pod), atLeast(noTime)), 'atLeast was given NaN'],
    [
      'a reading of NaN',
      ({ read }) =>
        never(
          read('the metric', async () => noTime),
          state('high', (value: number) => value > 1),
        ),
      'the metric came out as NaN',
    ],
  ]);

  sound([['asking whether it is NaN', () => judge(noTime).not.toBeNaN(), 'fail']]);
});

describe('a thing that goes and comes straight back', () => {
  /** Somebody puts it back 50 ms after it goes. */
  async function bounced({ create, server }: Stage, ownerReferences?: object[]) {
    const settings = await create(ConfigMap, 'settings');
    await settings.delete();
    const metadata: any = { name: 'settings', namespace: settings.address.namespace, ownerReferences };
    setTimeout(() => server.store.put({ ...ConfigMap, metadata }), 50);
    return settings;
  }

  mistakes([
    [
      'under eventually',
      async (stage) => eventually(await bounced(stage), gone),
      'ConfigMap/settings came straight back',
    ],
    [
      'under settles with no control',
      ({ pod }) => settles(pod, phase('Running'), {} as any),
      'settles needs a control',
    ],
  ]);

  test('is red under settles', async () => {
    const result = await judged(async (stage) => settles(await bounced(stage), gone, { control }));
    expect(result).toMatchObject(outcome('fail', 'ConfigMap/settings should be still gone'));
  });

  sound([
    [
      'under settles, one that stays away',
      async ({ pod }) => (await pod.delete(), settles(pod, gone, { control })),
      'pass',
    ],
    [
      'under settles, with a control that fails',
      async ({ pod }) => (
        await pod.delete(),
        settles(pod, gone, { control: () => Promise.reject(new Error('paused')) })
      ),
      'inconclusive',
    ],
    [
      'a replacement by its owner',
      async (stage) => eventually(await bounced(stage, [{ ...Job, name: 'a', uid: 'a', controller: true }]), gone),
      'pass',
    ],
    [
      'a return that the check waits for',
      async (stage) => {
        const settings = await bounced(stage);
        await eventually(settings, gone);
        await expect.poll(() => settings.samples().at(-1)).toBeDefined();
        await eventually(settings, {});
      },
      'pass',
    ],
  ]);
});

describe("somebody else's refusal:", () => {
  const webhook = 'admission webhook "labels.example.com" denied the request: labels may not change';
  const policy = "pods is forbidden: ValidatingAdmissionPolicy 'site' with binding 'site' denied request: no";
  const quota = 'pods "web" is forbidden: exceeded quota: team, requested: pods=1';
  const refusing = ({ server, pod }: Stage, message: string, status = 403) => {
    server.intercept(({ method }) => (method === 'PATCH' ? failure(status, 'Forbidden', message) : undefined));
    return () => pod.patch({});
  };
  const accepted = (message: string) => async (stage: Stage) =>
    judge(await attempt(refusing(stage, message))).toEqual({ outcome: 'accepted' });

  mistakes([
    [
      'a webhook',
      accepted(webhook),
      `the webhook "labels.example.com", which the check does not judge, refused to patch Pod`,
    ],
    ['a policy', accepted(policy), `"${policy}"`],
    ['a quota', accepted(quota), 'the quota "team"'],
    [
      'taken for the refusal that was wanted',
      async (stage) => judge((await attempt(refusing(stage, policy))).outcome).toBe('refused'),
      'the policy "site"',
    ],
    [
      'with other words than were wanted',
      async (stage) => judge((await attempt(refusing(stage, policy))).message).toContain('conflicts'),
      'the policy "site"',
    ],
    [
      'by another than was named',
      async (stage) => judge((await attempt(refusing(stage, policy), { by: 'mine' })).outcome).toBe('refused'),
      'the policy "site"',
    ],
    [
      'polled for',
      (stage) => {
        const write = refusing(stage, webhook);
        return eventually(
          stage.read('a patch', () => attempt(write)),
          { outcome: 'refused' },
        );
      },
      'the webhook "labels.example.com"',
    ],
  ]);

  test('a webhook that is down, taken for a refusal, is inconclusive', async () => {
    const result = await judged((stage) =>
      judge(refusing(stage, 'failed calling webhook "down.example.com"', 500)()).rejects.toThrow(),
    );
    expect(result).toMatchObject(outcome('inconclusive', 'the webhook "down.example.com"'));
  });

  sound([
    ["the API server's own", accepted('Pod "web" is invalid'), 'fail'],
    [
      'one whose words are asserted',
      async (stage) =>
        judge(await attempt(refusing(stage, webhook))).toMatchObject({
          message: judge.stringContaining('may not change'),
        }),
      'pass',
    ],
    [
      'one whose words are awaited',
      (stage) => judge(refusing(stage, webhook)()).rejects.toThrow(/may not change/),
      'pass',
    ],
    [
      'one by the refuser that is named',
      async (stage) => judge((await attempt(refusing(stage, policy), { by: 'site' })).outcome).toBe('accepted'),
      'fail',
    ],
    [
      "one by the check's own quota",
      async (stage) => (await stage.send({ ...ResourceQuota, metadata: { name: 'team' } }), accepted(quota)(stage)),
      'fail',
    ],
  ]);
});

describe('a race', () => {
  const knownBugs = [{ ...sampleKnownBug('it'), race: true }];
  const raced = (judgement: () => unknown, options: object) =>
    staged(({ verify }) => verify('it', judgement, options), { knownBugs });

  test.each([
    [{ raceWasRun: () => false }, 'the scene did not hit the race'],
    [{}, 'the bug is a race, and verify has no raceWasRun'],
  ])('that is not shown to have been run is inconclusive, and no backport', async (options, reason) => {
    expect(await raced(holds, options)).toMatchObject({ ...outcome('inconclusive', reason), notes: [] });
  });

  test('that was run may pass, and one that was lost needs no showing', async () => {
    expect((await raced(holds, { raceWasRun: () => true })).verdict).toBe('pass');
    expect((await raced(() => judge(1).toBe(2), { signature: () => true })).verdict).toBe('known-bug');
  });
});
