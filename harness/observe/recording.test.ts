import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { KubeClient } from '../kube/client.ts';
import { FakeApiServer, type FakeRequest } from '../kube/testing/fake-api-server.ts';
import { CONFIG_MAP, configMap, fakeCluster, type ConfigMap } from '../kube/testing/fake-cluster.ts';
import { Recording, type RecordingTimings } from './recording.ts';

const scope = { kind: CONFIG_MAP, namespace: 'test' };
const QUICK = { drainSeconds: 0.03, graceMs: 150, firstPauseMs: 2, suspectAfterMs: 30 };
const isWatch = ({ watch }: FakeRequest) => watch;
const eventually = (assertion: () => void) => vi.waitFor(assertion, { interval: 5, timeout: 10_000 });
const story = ({ changes }: Recording<ConfigMap>) =>
  changes.map(({ type, object }) => `${type} ${object.metadata.name}`);
const elsewhere = () => configMap('noise', {}, { namespace: 'other' });

async function record(timings: Partial<RecordingTimings> = {}, existing: string[] = []) {
  const { server, client } = await fakeCluster();
  for (const name of existing) server.store.put(configMap(name));
  const recording = await Recording.start(client, scope, { timings: { ...QUICK, ...timings } });
  await eventually(() => expect(server.openWatches).toBe(1));
  return { server, store: server.store, client, recording };
}

describe('following', () => {
  test('records the first list, then each change in its scope', async () => {
    const { store, recording } = await record({}, ['a']);
    expect(story(recording)).toEqual(['added a']);
    const listener = vi.fn();
    recording.onChange(listener);
    store.put(elsewhere());
    store.put(configMap('b', { large: 'é'.repeat(200_000) }));
    store.remove(store.put(configMap('a')));
    await recording.sees(String(store.version));
    expect(story(recording)).toEqual(['added a', 'added b', 'modified a', 'deleted a']);
    expect(recording.current()).toEqual([store.get(configMap('b'))]);
    expect(listener).toHaveBeenCalledTimes(3);
  });

  test('edits objects as they enter, and drops managedFields', async () => {
    const { server, client } = await fakeCluster();
    server.store.put(configMap('a', {}, { managedFields: [] } as object));
    const recording = await Recording.start(client, scope, {
      edit: (object) => ({ ...object, data: { edited: 'yes' } }),
    });
    await recording.sees(server.store.put(configMap('b')).metadata.resourceVersion!);
    expect(recording.current().map(({ data }) => data?.edited)).toEqual(['yes', 'yes']);
    expect(recording.current()[0]?.metadata).not.toHaveProperty('managedFields');
  });

  test.each([429, 500, 'drop', { body: '{"type":"ADDED","obj' }, { body: '' }] as const)(
    'resumes without loss or repetition after a drop and %j',
    async (fault) => {
      const { server, store, recording } = await record({}, ['a']);
      server.failNext(fault, { times: 2, when: isWatch });
      server.dropWatches();
      store.remove(store.put(configMap('b')));
      await eventually(() => expect(story(recording)).toEqual(['added a', 'added b', 'deleted b']));
      expect(recording.gaps).toEqual([]);
    },
  );

  test('replaces a stalled watch unasked', async () => {
    const { server, store, recording } = await record({ watchSeconds: 0.2 });
    server.stallWatches();
    store.put(configMap('a'));
    await eventually(() => expect(story(recording)).toEqual(['added a']));
  });

  test('resumes from a bookmark', async () => {
    const { server, store, recording } = await record({ watchSeconds: 1.01 });
    store.put(elsewhere());
    store.compact();
    await eventually(() => expect(server.requests.filter(isWatch)).toHaveLength(2));
    await recording.catchUp();
    expect(recording).toMatchObject({ changes: [], gaps: [] });
  });

  test.each(['event', 'status'] as const)('a 410 as %s gives the differences and a gap', async (expiredAs) => {
    const { server, store, recording } = await record({}, ['same', 'changed', 'gone', 'replaced']);
    server.expiredAs = expiredAs;
    const lostAt = Date.now();
    server.loseHistory(() => {
      store.put(configMap('changed'));
      store.remove(configMap('gone'));
      store.remove(configMap('replaced'));
      store.put(configMap('replaced'));
    });
    await eventually(() => expect(recording.gaps).toHaveLength(1));
    expect(story(recording).slice(4)).toEqual([
      'deleted gone',
      'deleted replaced',
      'modified changed',
      'added replaced',
    ]);
    expect(recording.gaps[0]?.from).toBeLessThanOrEqual(lostAt);
    expect(recording.gaps[0]?.to).toBeGreaterThanOrEqual(lostAt);
  });

  test('a gap reaches back past an event that arrived late', async () => {
    const { server, store, recording } = await record();
    server.stallWatches();
    const late = store.put(configMap('late'));
    store.remove(store.put(configMap('missed')));
    const missedAt = Date.now();
    store.compact();
    await sleep(20);
    server.failNext({ body: `${JSON.stringify({ type: 'ADDED', object: late })}\n` }, { when: isWatch });
    await recording.catchUp();
    expect(story(recording)).toEqual(['added late']);
    expect(recording.gaps[0]?.from).toBeLessThanOrEqual(missedAt);
  });

  test('outlives a restart, and owns up to the gap', async () => {
    const { server, store, recording } = await record();
    const restarted = server.restart();
    store.put(configMap('a'));
    await restarted;
    await recording.catchUp();
    expect(story(recording)).toEqual(['added a']);
    expect(recording.gaps).toHaveLength(1);
  });
});

describe('catchUp', () => {
  test('finds an object that came and went during a stall', async () => {
    const { server, store, recording } = await record();
    server.stallWatches();
    server.failNext('stall', { when: isWatch });
    store.remove(store.put(configMap('brief')));
    store.put(elsewhere());
    await recording.catchUp();
    expect(story(recording)).toEqual(['added brief', 'deleted brief']);
    expect(recording.gaps).toEqual([]);
  });

  test('leaves the watch alone when the record has reached the list', async () => {
    const { server, recording } = await record();
    await recording.catchUp();
    expect(server.requests.filter(isWatch)).toHaveLength(1);
  });

  test('serves callers that keep coming', async () => {
    const { store, recording } = await record({ drainSeconds: 0.1 });
    const callers = setInterval(() => recording.catchUp().catch(() => undefined), 20);
    store.put(elsewhere());
    await recording.catchUp().finally(() => clearInterval(callers));
  });

  test.each([
    ['stall', 'no answer'],
    [403, 'Forbidden'],
    [{ body: '' }, 'ended the stream early'],
  ] as const)('rejects while every watch gets %j, though a list looks the same', async (fault, cause) => {
    const { server, store, recording } = await record({ catchUpMs: 700, drainSeconds: 0.3, graceMs: 50 });
    server.stallWatches();
    server.failNext(fault, { times: Infinity, when: isWatch });
    store.remove(store.put(configMap('brief')));
    await expect(recording.catchUp()).rejects.toThrow(new RegExp(`record of configmaps in "test".*${cause}`));
  });

  test('rejects when healthy watches do not deliver what the list shows', async () => {
    const { server, store, recording } = await record({ catchUpMs: 300 });
    server.stallWatches();
    store.put(configMap('a'));
    store.history.length = 0;
    await expect(recording.catchUp()).rejects.toThrow('did not deliver what a list shows');
  });

  test('rejects when the server is down', async () => {
    const { server, recording } = await record({ catchUpMs: 200 });
    await server.goDown();
    await expect(recording.catchUp()).rejects.toThrow('Could not bring the record');
  });

  test('rejects once the client is closed or a listener has failed', async () => {
    const { server, store, client, recording } = await record();
    const other = await Recording.start(client, scope);
    recording.onChange(() => expect.fail('oops'));
    store.put(configMap('a'));
    await expect(recording.catchUp()).rejects.toThrow('a listener failed: oops');
    client.close();
    await expect(other.catchUp()).rejects.toThrow('stopped');
    await eventually(() => expect(server.openWatches).toBe(0));
  });
});

describe('sees', () => {
  test('reconnects a stalled watch', async () => {
    const { server, client, recording } = await record();
    server.stallWatches();
    await recording.sees((await client.create(configMap('a'))).metadata.resourceVersion!);
    expect(story(recording)).toEqual(['added a']);
  });

  test('resolves for a write outside the scope', async () => {
    const { store, recording } = await record();
    await recording.sees(store.put(elsewhere()).metadata.resourceVersion!);
  });

  test('compares versions as numbers, and rejects one that never comes', async () => {
    const { recording } = await record({ seesMs: 150 }, ['a']);
    await expect(recording.sees('1000')).rejects.toThrow('Could not see version "1000"');
  });
});

test('after catchUp, whatever happened, each change is recorded once and in order or lies in a gap', async () => {
  const step = fc.record({
    action: fc.constantFrom(
      ...(['put', 'put', 'put', 'remove', 'remove', 'noise', 'wait', 'catchUp'] as const),
      ...(['drop', 'end', 'stall', 'stallNext', 'refuseNext', 'compact', 'compact'] as const),
    ),
    name: fc.constantFrom('a', 'b', 'c'),
  });
  const seen = { gaps: 0, whole: 0 };

  const property = fc.asyncProperty(
    fc.array(step, { minLength: 5, maxLength: 25, size: 'max' }),
    fc.boolean(),
    async (steps, asStatus) => {
      const server = await FakeApiServer.start();
      const { store } = server;
      const client = new KubeClient({ kubeconfig: server.kubeconfig }, { firstPauseMs: 1 });
      try {
        server.expiredAs = asStatus ? 'status' : 'event';
        const timings = { drainSeconds: 0.02, graceMs: 40, firstPauseMs: 1 };
        const recording = await Recording.start(client, scope, { timings });
        const made: { at: number; id: string }[] = [];
        store.subscribe(({ version, after }) => {
          if (after?.metadata.namespace !== 'other') made.push({ at: Date.now(), id: `${!after} ${version}` });
        });
        const catchUp = async () => {
          await recording.catchUp();
          const recorded = recording.changes.map(
            ({ type, object }) => `${type === 'deleted'} ${object.metadata.resourceVersion}`,
          );
          const uncovered = made.filter(({ at }) => !recording.gaps.some(({ from, to }) => from <= at && at <= to));
          expect(recorded).toEqual(expect.arrayContaining(uncovered.map(({ id }) => id)));
          expect(new Set(recorded).size).toBe(recorded.length);
          expect(new Set(recording.current())).toEqual(new Set(await client.list(scope)));
          if (recording.gaps.length === 0) expect(recorded).toEqual(made.map(({ id }) => id));
          if (store.compactedAt === 0) expect(recording.gaps).toEqual([]);
        };
        for (const { action, name } of steps) {
          await {
            put: () => store.put(configMap(name)),
            remove: () => store.remove(configMap(name)),
            noise: () => store.put(elsewhere()),
            wait: () => sleep(3),
            catchUp,
            drop: () => server.dropWatches(),
            end: () => server.endWatches(),
            stall: () => server.stallWatches(),
            stallNext: () => server.failNext('stall', { when: isWatch }),
            refuseNext: () => server.failNext(name === 'a' ? 429 : 503),
            compact: () => store.compact(),
          }[action]();
        }
        await catchUp();
        seen[recording.gaps.length > 0 ? 'gaps' : 'whole']++;
      } finally {
        client.close();
        await server.close();
      }
    },
  );

  await fc.assert(property, { seed: 410, numRuns: 40 });
  expect(Math.min(seen.gaps, seen.whole)).toBeGreaterThan(5);
});
