import { expect, test } from 'vitest';
import { sampleBug, sampleCheck, sampleResults } from '../../results/testing/samples.ts';
import { withMeasured } from './measured.ts';

const run = (seen, cluster = {}, name = 'ours', component = 'kubelet') => {
  const results = sampleResults({
    checks: seen.map((one) =>
      sampleCheck({ bugs: [{ ...sampleBug(), component, listed: true, seen: one, shownBy: [] }] }),
    ),
  });
  return { release: name, results: { ...results, cluster: { ...results.cluster, ...cluster } } };
};

test('an upstream release on kind is measured, and an existing cluster is not', () => {
  expect(withMeasured({}, [run(['present', 'absent'])])).toEqual({ '1.34.3': { 'example#1': 'present' } });
  expect(withMeasured({}, [run([undefined])])).toEqual({ '1.34.3': {} });
  expect(withMeasured({}, [run(['absent'], { provider: 'existing' })])).toEqual({});
});

test('a build is measured under its name, apart from its upstream release', () => {
  const runs = [run(['present']), run(['absent'], { digests: {} }), run(['absent'], { digests: {} }, 'server/bin')];
  expect(withMeasured({}, runs)).toEqual({
    '1.34.3': { 'example#1': 'present' },
    '1.34.3+ours': { 'example#1': 'absent' },
  });
});

test("MicroShift measures OpenShift's bugs by OpenShift's release, and none of Kubernetes'", () => {
  const cluster = { provider: 'microshift', openshift: '4.20.0', digests: {} };
  expect(withMeasured({}, [run(['present'], cluster)])).toEqual({ '4.20.0+ours': {} });
  expect(withMeasured({}, [run(['present'], cluster, 'ours', 'openshift')])).toEqual({
    '4.20.0+ours': { 'example#1': 'present' },
  });
});
