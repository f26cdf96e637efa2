import { expect, test } from 'vitest';
import { parseMetrics } from './metrics.ts';

const SCRAPE = `# TYPE sync_seconds histogram
sync_seconds_bucket{queue="a",le="+Inf"} 3
sync_seconds_count{queue="a"} 3
sync_seconds_count{queue="b"} 1.5e+06 1700000000000
other{broken
conflict{pod="x, \\"y\\" }",empty=""} +Inf
conflicts NaN`;

test("a histogram's lines keep their labels", () => {
  expect(parseMetrics(SCRAPE, ['sync_seconds_count'])).toEqual([
    { name: 'sync_seconds_count', labels: { queue: 'a' }, value: 3, line: 'sync_seconds_count{queue="a"} 3' },
    expect.objectContaining({ labels: { queue: 'b' }, value: 1_500_000 }),
  ]);
});

test('reads escapes, special values and a last line without a newline', () => {
  expect(parseMetrics(SCRAPE, ['conflict'])).toMatchObject([
    { labels: { pod: 'x, "y" }', empty: '' }, value: Infinity },
    { name: 'conflicts', labels: {}, value: NaN },
  ]);
});

test('a matching line that is cut short is an error, not a missing series', () => {
  expect(() => parseMetrics(SCRAPE, ['other'])).toThrow('other{broken');
});
