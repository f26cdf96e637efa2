import { expect, test } from 'vitest';
import type { Verdict } from '../../results/schema.ts';
import { sampleCheck, sampleResults } from '../../results/testing/samples.ts';
import { type MatrixColumn, matrixExitCode, matrixOf } from './table.ts';

const column = (release: string, verdict: Verdict, id = 'a/one'): MatrixColumn => ({
  release,
  results: sampleResults({ checks: [sampleCheck({ id, verdict })] }),
});
const unstarted = { release: '1.32.2', problem: 'kind did not start' };

test('a release that did not start keeps its column, and all of it survives JSON', () => {
  const matrix = matrixOf([column('1.29.4', 'known-bug', 'b/two'), unstarted, column('1.34.3', 'pass')]);
  expect(matrix.releases[1]).toEqual(unstarted);
  expect(matrix.checks.map(({ id, cells }) => [id, ...cells.map(({ verdict }) => verdict)])).toEqual([
    ['a/one', null, null, 'pass'],
    ['b/two', 'known-bug', null, null],
  ]);
  expect(matrix.checks[0]?.cells[1]?.reason).toBe(unstarted.problem);
  expect(JSON.parse(JSON.stringify(matrix))).toStrictEqual(matrix);
});

test('an unfinished run is a problem of its column', () => {
  const { releases } = matrixOf([{ release: '1.34.3', results: sampleResults({ ended: 'interrupted' }) }]);
  expect(releases[0]?.problem).toBe('the run did not finish');
});

test.each<[string, MatrixColumn[], number, number]>([
  ['no release', [], 3, 3],
  ['a known bug', [column('1', 'pass'), column('2', 'known-bug')], 0, 1],
  ['an inconclusive check', [column('1', 'pass'), column('2', 'inconclusive')], 3, 3],
  ['a release that did not start', [column('1', 'pass'), unstarted], 3, 3],
  ['a problem beside results', [{ ...column('1', 'pass'), problem: 'the cluster died' }], 3, 3],
  ['one shard of four', [{ release: '1', results: sampleResults({ shard: { index: 1, total: 4 } }) }], 3, 3],
  ['a failure beside a problem', [unstarted, column('1', 'fail')], 1, 1],
])('the exit code with %s', (_name, columns, ...expected) => {
  expect([false, true].map((strict) => matrixExitCode(columns, { strict }))).toEqual(expected);
});
