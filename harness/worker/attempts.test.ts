import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { need } from '../check/cluster.ts';
import { expect as judge } from '../judge/expect.ts';
import { nextSteps } from '../judge/next-steps.ts';
import { Inconclusive } from '../judge/outcomes.ts';
import { reportHtml } from '../report/html/page.ts';
import { summaryMarkdown } from '../report/markdown.ts';
import { summaryText } from '../report/terminal.ts';
import { exitCodeOf } from '../results/gate.ts';
import { resultsSchema } from '../results/schema.ts';
import { sampleResults, sampleKnownBug } from '../results/testing/samples.ts';
import { contradictionIn } from '../results/verdicts.ts';
import { Attempts } from './attempts.ts';
import { StrayErrors } from './stray-errors.ts';
import { fakeRun } from './testing/fake-run.ts';

const holds = ({ verify }) => verify('it holds', () => judge(1).toBe(1));

/** Runs checks together, and logs when each body begins and ends. */
async function together(checks: Record<string, any>, settings = {}) {
  const { cluster, outFolder } = await fakeRun();
  const log: string[] = [];
  const told: any[] = [];
  const plan: any = { parallel: 9, secondAttempt: true, removal: 'namespace', out: outFolder, ...settings };
  const attempts = new Attempts(plan, cluster, new StrayErrors(), (message) => told.push(message));
  const runs = Object.entries(checks).map(([id, { body = holds, ...metadata }]) => {
    const logged = async (scene) => {
      log.push(`+${id}`);
      await sleep(100)
        .then(() => body(scene))
        .finally(() => log.push(`-${id}`));
    };
    const check = {
      id,
      rule: 'It holds.',
      reports: [],
      seconds: 1,
      file: '',
      manifests: [],
      ...metadata,
      body: logged,
    };
    return attempts.enter(check, { ...check, key: id, rerun: '', evidence: `evidence/${id}` });
  });
  const outcomes = await Promise.all(runs.map((run) => run()));
  return { results: outcomes.map(({ result }) => result), log, told: told.filter(({ result }) => result) };
}

function flaky(then = holds) {
  let tries = 0;
  return (scene) => ((tries += 1) === 1 ? Promise.reject(new Inconclusive('the pod was late')) : then(scene));
}

test('a check that must be alone runs after the rest, and shares only with those that give its name', async () => {
  const nodes = need({ name: 'nodes', alone: 'nodes', find: async () => {} });
  // The pace may hold the second back for longer than the first would last, so each waits for the other.
  const begun = new Set();
  const body = async (scene) => {
    begun.add(scene);
    while (begun.size < 2) await sleep(10);
    return holds(scene);
  };
  const { log } = await together({
    solo: { alone: true },
    node: { alone: 'nodes', body },
    plain: {},
    both: { alone: 'kubelet', needs: [nodes] },
    peer: { needs: [nodes], body },
  });

  const turns = log.join('').split(/(?<=-\w+)(?=\+)/);
  expect(turns.map((turn) => [...new Set(turn.match(/\w+/g))].toSorted((a, b) => a.localeCompare(b)).join())).toEqual([
    'plain',
    'solo',
    'node,peer',
    'both',
  ]);
});

test('an inconclusive check is attempted again when all others have ended, and both attempts are kept', async () => {
  const { results, log, told } = await together({ late: { body: flaky() }, solo: { alone: true } });

  expect(log).toEqual(['+late', '-late', '+solo', '-solo', '+late', '-late']);
  expect(told.map(({ key, provisional }) => [key, Boolean(provisional)])).toEqual([
    ['late', true],
    ['solo', false],
    ['late', false],
  ]);
  expect(results[0]).toMatchObject({
    verdict: 'pass',
    firstAttempt: { verdict: 'inconclusive', reason: 'the pod was late', evidence: 'evidence/late' },
  });
  const stored = resultsSchema.parse(sampleResults({ checks: results, selected: ['late', 'solo'] }));
  expect(exitCodeOf(stored, { strict: true })).toBe(0);
  for (const report of [summaryText(stored, '.'), summaryMarkdown(stored), reportHtml(stored)]) {
    expect(report).toContain('the pod was late');
  }
});

test('there is one more attempt and no third, and it may be red', async () => {
  const { results, log } = await together({
    hopeless: { body: () => Promise.reject(new Inconclusive('no')) },
    red: { body: flaky(({ verify }) => verify('it holds', () => judge(1).toBe(2))) },
  });

  expect(results.map(({ verdict }) => verdict)).toEqual(['inconclusive', 'fail']);
  expect(results[1].evidence).toBe('evidence/red/second-attempt');
  expect(log.filter((line) => line === '+hopeless')).toHaveLength(2);
});

test('a cause that lasts gets no second attempt, and two attempts that end alike say so', async () => {
  const late = () => Promise.reject(new Inconclusive('late', nextSteps.timeOut));
  const { results, log } = await together({
    mistaken: { body: ({ verify }) => verify('it holds', () => true) },
    stuck: { body: late },
    unlike: { body: flaky(late) },
  });

  expect(log.filter((line) => line === '+mistaken')).toHaveLength(1);
  expect(results.map(({ remedy }) => remedy)).toEqual([
    nextSteps.mistake.remedy,
    expect.stringMatching(/^Two attempts ended alike.*More time is unlikely to help/),
    nextSteps.timeOut.remedy,
  ]);
  expect(results[1].firstAttempt?.remedy).toBe(nextSteps.timeOut.remedy);
});

test('what the first attempt saw broken stays broken', async () => {
  const knownBugs = [sampleKnownBug('it holds')];
  const body = async ({ verify }) => {
    await verify('it holds', () => judge(1).toBe(2), { signature: ({ value }) => value === 1 });
    throw new Inconclusive('the rest could not be set');
  };

  const { results, log } = await together({ seen: { knownBugs, body } });

  expect(log).toEqual(['+seen', '-seen']);
  expect(results[0]).toMatchObject({ verdict: 'inconclusive', judgements: [{ verdict: 'known-bug' }] });
  const forged: any = {
    ...results[0],
    verdict: 'pass',
    judgements: [{ name: 'x', verdict: 'pass' }],
    firstAttempt: results[0],
  };
  expect(contradictionIn(forged)).toBe('its first attempt had already judged it');
});

test('a need that could not be looked for is looked for again', async () => {
  const find = flaky(async () => {});
  const { results } = await together({ needy: { needs: [need({ name: 'a stub', find })] } });
  expect(results[0]).toMatchObject({ verdict: 'pass', firstAttempt: { reason: 'the pod was late' } });
});

test('with --no-second-attempt the first stands', async () => {
  const { results } = await together({ late: { body: flaky() } }, { secondAttempt: false });
  expect(results[0].verdict).toBe('inconclusive');
  expect(results[0].firstAttempt).toBeUndefined();
});
