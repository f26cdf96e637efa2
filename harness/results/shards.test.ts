import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../base/errors.ts';
import { type Results, resultsSchema } from './schema.ts';
import { mergeShards, parseShard, shardOf, type ShardResults } from './shards.ts';
import { anyVerdict, seeded } from './testing/arbitraries.ts';
import { sampleCheck, sampleResults } from './testing/samples.ts';

test('parseShard reads I/N', () => {
  expect(parseShard('2/3')).toEqual({ index: 2, total: 3 });
});

test.each(['', '2', '0/3', '4/3', '1/0', '-1/3', '1.5/3', '1/3/5', '1/99999999999'])(
  'parseShard refuses %j',
  (text) => {
    expect(() => parseShard(text)).toThrow(InputError);
    expect(() => parseShard(text)).toThrow(`"${text}"`);
  },
);

const anyCatalogue = fc
  .array(fc.record({ seconds: fc.oneof(fc.nat(2), fc.nat(600)), verdict: anyVerdict }), { maxLength: 20 })
  .map((checks) => checks.map((check, n) => ({ id: `a/${n}`, ...check })));
const anyShards = fc
  .integer({ min: 1, max: 6 })
  .map((total) => Array.from({ length: total }, (_, n) => ({ index: n + 1, total })));

test('shares are balanced, whatever order the checks come in', () => {
  fc.assert(
    fc.property(anyCatalogue, anyShards, (checks, shards) => {
      const shares = shards.map((shard) => shardOf(checks, shard));
      expect(shards.map((shard) => shardOf(checks.toReversed(), shard).reverse())).toEqual(shares);
      const loads = shares.map((share) => share.reduce((sum, { seconds }) => sum + seconds, 0));
      const longest = Math.max(0, ...checks.map(({ seconds }) => seconds));
      expect(Math.max(...loads) - Math.min(...loads)).toBeLessThanOrEqual(longest);
      expect(shares.filter((share) => share.length > 0)).toHaveLength(Math.min(checks.length, shards.length));
    }),
    seeded,
  );
});

test('merged shards equal one run', () => {
  fc.assert(
    fc.property(anyCatalogue, anyShards, (catalogue, shards) => {
      const run = (checks: typeof catalogue) =>
        checks.map(({ id, verdict }) => sampleCheck({ id, verdict, evidence: `evidence/${id}` }));
      const whole = sampleResults({ checks: run(catalogue) });
      const parts = shards.map((shard) => ({
        source: `out-${shard.index}`,
        results: { ...whole, shard, checks: run(shardOf(catalogue, shard)) },
      }));
      expect(mergeShards(parts.toReversed())).toStrictEqual(whole);
    }),
    seeded,
  );
});

const part = (index: number, overrides: Partial<Results> = {}, source = `out-${index}`): ShardResults => ({
  source,
  results: sampleResults({
    shard: { index, total: 2 },
    selected: ['a/1', 'a/2'],
    checks: [sampleCheck({ id: `a/${index}` })],
    ...overrides,
  }),
});
const checks = (...ids: string[]) => ({ checks: ids.map((id) => sampleCheck({ id })) });
const on = (facts: object) => ({ cluster: { ...sampleResults().cluster, ...facts } });

test('a check names its cluster where that is another existing one than the merged results name', () => {
  const parts = [1, 2].map((n) => part(n, on({ provider: 'existing', server: `https://cluster-${n}.invalid` })));
  expect(mergeShards(parts).checks.map(({ notes }) => notes)).toEqual([[], [expect.stringContaining('cluster-2')]]);
});

test('merged results span all the shards and keep their leftovers', () => {
  const earlier = part(2, { runId: 'other', startedAt: '2026-03-10T11:59:30Z', leftovers: ['namespace/x'] });
  expect(resultsSchema.parse(mergeShards([part(1), earlier]))).toMatchObject({
    runId: 'a1b2c3+other',
    startedAt: '2026-03-10T11:59:30.000Z',
    durationMs: 90_000,
    leftovers: ['namespace/x'],
  });
});

test.each<[string, ShardResults[]]>([
  ['shard 2/2 is missing', []],
  ['shard 1/2 is repeated, in "out-1" and "copy"', [part(1, {}, 'copy'), part(2)]],
  ['shard 2/2 in "out-2" did not finish', [part(2, { ended: 'running' })]],
  ['"out-2" is not a shard', [part(2, { shard: undefined })]],
  ['"out-3" claims to be shard 3/2', [part(2), part(3)]],
  ['suite version is "0.1.0" in "out-1" but "0.2.0" in "out-2"', [part(2, { suiteVersion: '0.2.0' })]],
  ['cluster version is "v1.34.3"', [part(2, { cluster: { ...sampleResults().cluster, version: 'v1.29.4' } })]],
  ['provider is "kind" in "out-1" but "existing"', [part(2, on({ provider: 'existing' }))]],
  [
    'kubelet version is "v1.34.3" in "out-1" but "v1.32.2"',
    [part(2, on({ nodes: [{ name: 'n', kubeletVersion: 'v1.32.2' }] }))],
  ],
  ['shard total is "2"', [part(2, { shard: { index: 2, total: 3 } })]],
  ['selection differs between "out-1" and "out-2" in a/1', [part(2, { selected: ['a/2'] })]],
  ['check "a/2" is missing', [part(2, checks())]],
  ['check "a/1" is repeated', [part(2, checks('a/1', 'a/2'))]],
  ['check "a/9" in "out-2" was not selected', [part(2, checks('a/2', 'a/9'))]],
])('merging says: %s', (message, others) => {
  expect(() => mergeShards([part(1), ...others])).toThrow(InputError);
  expect(() => mergeShards([part(1), ...others])).toThrow(message);
});

test('merging nothing is refused', () => {
  expect(() => mergeShards([])).toThrow(InputError);
});
