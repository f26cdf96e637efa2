import { describe, expect, test } from 'vitest';
import { findChecks, loadChecks } from '../../catalogue/catalogue.ts';
import { fault } from '../../check/faults.ts';
import { expect as judge } from '../../judge/expect.ts';
import type { CheckResult, Judgement } from '../../results/schema.ts';
import { sampleCheck, sampleKnownBug } from '../../results/testing/samples.ts';
import { fakeRun, handled } from '../../worker/testing/fake-run.ts';
import { faultProof, isProven, releaseProof, releasesFor, summarise, twinProofs, withSignatureTried } from './rules.ts';

const judgement = (verdict: Judgement['verdict'], reason = 'a finalizer held it', name = 'it goes'): Judgement => ({
  name,
  verdict,
  reason,
});
const resultOf = (...judgements: Judgement[]) => sampleCheck({ judgements });
const [green, red, known] = [
  resultOf(judgement('pass')),
  resultOf(judgement('fail')),
  resultOf(judgement('known-bug')),
];
const elsewhere = judgement('fail', 'a finalizer held it', 'it starts');
const holding = fault({ name: 'a finalizer', breaks: 'it goes', shows: /finalizer/g, inject: handled });

describe('a fault', () => {
  test('proves a judgement that is green without it and red with it, each time', () => {
    const proof = { level: 'fault', judgements: ['it goes'], how: 'a finalizer', problem: undefined };
    expect([faultProof(holding, green, red), faultProof(holding, green, red)]).toEqual([proof, proof]);
  });

  test.each<[string, CheckResult | undefined, CheckResult | undefined, string]>([
    ['still green', green, green, 'passed with the fault'],
    ['red for another reason', green, resultOf(judgement('fail', 'no route')), 'for another reason: no route'],
    ['red only elsewhere', green, resultOf(judgement('pass'), elsewhere), 'passed with the fault'],
    ['red elsewhere too', green, resultOf(judgement('fail'), elsewhere), '"it starts" was also red'],
    ['inconclusive', green, resultOf(judgement('inconclusive')), 'was inconclusive with the fault'],
    ['never reached', green, resultOf(), 'was not judged with the fault'],
    ['skipped', green, sampleCheck({ verdict: 'skipped' }), 'was not judged with the fault (skipped'],
    ['not run with it', green, undefined, 'did not run with the fault'],
    ['red anyway', red, red, 'was fail without the fault'],
    ['not run without it', undefined, red, 'did not run without the fault'],
  ])('proves nothing of one that is %s', (_, plain, faulted, problem) => {
    expect(faultProof(holding, plain, faulted).problem).toContain(problem);
  });

  test('must break every judgement that it names', () => {
    const starts = judgement('pass', '', 'it starts');
    const both = { ...holding, breaks: ['it goes', 'it starts'] };
    const { problem } = faultProof(both, resultOf(judgement('pass'), starts), resultOf(judgement('fail'), starts));
    expect(problem).toBe('"it starts" passed with the fault');
  });

  test.each([
    ['emptied', () => undefined, 'the judgement asserted nothing'],
    ['made always true', () => judge(true).toBe(true), 'passed with the fault'],
  ])('fails on a real check whose judgement was %s', async (_, body, problem) => {
    const { play } = await fakeRun();
    const plain = await play(({ verify }) => verify('it goes', body));
    const faulted = await play(({ verify }) => verify('it goes', body), {}, holding);
    expect(faultProof(holding, plain, faulted).problem).toContain(problem);
  });
});

describe('a release', () => {
  const bug = { ...sampleKnownBug('it goes', ['1.34.0']), measured: ['1.32.2'] };
  const releases = ['1.33.4', '1.32.2', '1.34.3'];
  const on = (results: Record<string, CheckResult>) => new Map(Object.entries(results));

  test('is red where the bug was measured, and green where it is not even read', () => {
    expect(releasesFor(bug, releases)).toEqual({ red: '1.32.2', green: '1.34.3' });
    const proof = releaseProof(bug, releases, on({ '1.32.2': known, '1.34.3': green }));
    expect(proof).toMatchObject({ how: 'red on 1.32.2, green on 1.34.3', problem: undefined });
  });

  test.each<[Record<string, CheckResult>, string]>([
    [{ '1.32.2': green, '1.34.3': green }, 'passed on 1.32.2'],
    [{ '1.32.2': red, '1.34.3': green }, 'red on 1.32.2 for another reason'],
    [{ '1.32.2': resultOf(judgement('known-bug'), elsewhere), '1.34.3': green }, 'also red on 1.32.2'],
    [{ '1.32.2': resultOf(judgement('inconclusive')), '1.34.3': green }, 'inconclusive on 1.32.2'],
    [{ '1.32.2': known, '1.34.3': red }, 'was fail on 1.34.3'],
    [{ '1.32.2': known }, 'did not run on 1.34.3'],
  ])('proves nothing in case %#', (results, problem) => {
    expect(releaseProof(bug, releases, on(results)).problem).toContain(problem);
  });

  test('with no fix needs a twin that is green on the same release', () => {
    const own = on({ '1.32.2': known });
    const twinned = { ...bug, twin: 'area/twin' };
    expect(releaseProof(bug, ['1.32.2'], own).problem).toBe('it has no fixed release and no twin');
    expect(releaseProof(twinned, ['1.32.2'], own, on({ '1.32.2': green })).problem).toBeUndefined();
    expect(releaseProof(twinned, ['1.32.2'], own, on({ '1.32.2': red })).problem).toContain('fail in the twin');
  });
});

test('a check is proven only if it has proofs and all hold, and what was never red is listed', () => {
  const plain = new Map([['1.34.3', resultOf(judgement('pass'), judgement('pass', '', 'it starts'))]]);
  const [good, bad] = [faultProof(holding, green, red), faultProof(holding, green, green)];
  const summaries = [[good], [good, bad], [bad], []].map((proofs) => summarise('area/rule', proofs, plain));
  expect(summaries.map(isProven)).toEqual([true, false, false, false]);
  expect(summaries[0]?.neverRed).toEqual(['it starts']);
  expect(summaries[2]?.neverRed).toEqual(['it goes', 'it starts']);
});

describe('a signature', () => {
  const bug = sampleKnownBug('it goes');
  const proof = { level: 'release' as const, judgements: ['it goes'], how: 'red and green' };
  const lookalike = fault({ name: 'it is blue', breaks: 'it goes', shows: /blue/, inject: handled });

  async function played(colour: string, signature: () => boolean) {
    const { play } = await fakeRun();
    return play(({ verify }) => verify('it goes', () => judge(colour).toBe('green'), { signature }), {
      knownBugs: [bug],
    });
  }

  test.each([
    [
      'is always true',
      (colour: string) => colour.length > 0,
      'is true where the rule holds',
      'also excuses it when it is blue',
    ],
    ['tells the bug apart', (colour: string) => colour === 'red', undefined, undefined],
  ])('that %s', async (_, isTheBug, onGreen, onLookalike) => {
    const green = await played('green', () => isTheBug('green'));
    const blue = await played('blue', () => isTheBug('blue'));
    const problem = (text?: string) => text && expect.stringContaining(text);

    expect(withSignatureTried(proof, bug, green).problem).toEqual(problem(onGreen));
    expect(withSignatureTried(proof, { ...bug, lookalike }, { lookalike: blue, looseSignatures: [] }).problem).toEqual(
      problem(onLookalike),
    );
  });

  test('that is a constant needs no green side to be refused', async () => {
    const trial = await played('red', () => true);
    expect(withSignatureTried(proof, { ...bug, twin: 'area/twin' }, trial).problem).toContain(
      'would excuse any violation',
    );
  });

  test('of a built-in bug that has only a twin is tried on a lookalike', async () => {
    const bugs = (await loadChecks(findChecks({ folders: [], builtInChecks: true }))).flatMap(
      ({ knownBugs = [] }) => knownBugs,
    );
    const withTwins = bugs.filter(({ twin }) => twin);
    expect(withTwins.length).toBeGreaterThan(0);
    expect(withTwins.filter(({ lookalike }) => !lookalike)).toEqual([]);
  });
});

test('a green twin is proven, and is not counted as seen red', () => {
  const bug = { ...sampleKnownBug('it goes'), twin: 'area/twin' };
  const proof = { level: 'release' as const, judgements: ['it goes'], how: 'red' };
  const proofs = twinProofs({ id: 'area/twin' } as any, [{ id: 'area/rule', bug, proof }]);
  const summary = summarise('area/twin', proofs, new Map([['1.34.3', green]]));
  expect([isProven(summary), summary.neverRed]).toEqual([true, ['it goes']]);
});
