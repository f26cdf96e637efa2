import { expect, test } from 'vitest';
import { sampleBug, sampleCheck, sampleResults } from '../../results/testing/samples.ts';
import { withMeasured } from './measured.ts';

test("measurements come from upstream releases on kind, never from a user's build", () => {
  const run = (seen, cluster = {}) => {
    const results = sampleResults({
      checks: seen.map((one) => sampleCheck({ bugs: [{ ...sampleBug(), listed: true, seen: one, shownBy: [] }] })),
    });
    return { ...results, cluster: { ...results.cluster, ...cluster } };
  };
  expect(withMeasured({}, [run(['present', 'absent'])])).toEqual({ '1.34.3': { 'example#1': 'present' } });
  expect(withMeasured({}, [run([undefined])])).toEqual({ '1.34.3': {} });
  expect(withMeasured({}, [run(['absent'], { digests: {} }), run(['absent'], { provider: 'existing' })])).toEqual({});
});
