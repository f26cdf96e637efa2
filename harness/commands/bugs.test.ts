import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeResults } from '../output/results-file.ts';
import { sampleBug, sampleCheck, sampleResults } from '../results/testing/samples.ts';
import { relapse, terminal } from './testing/terminal.ts';

const jsonOf = async (...args: string[]) => JSON.parse((await relapse(...args, '--json')).output);

test("a bug's number selects its checks", async () => {
  expect(await jsonOf('list', '139428')).toMatchObject([
    { id: 'jobs/deleted-pods-counted-during-back-off', bugs: [{ symptom: expect.any(String) }] },
  ]);
});

test('a component selects the checks of its bugs', async () => {
  const ofTheScheduler = (await jsonOf('list')).filter(({ bugs }) =>
    bugs.some(({ component }) => component === 'kube-scheduler'),
  );
  expect(ofTheScheduler.map(({ id }) => id)).toContain('scheduling/sidecar-host-ports-conflict');
  expect(await jsonOf('list', 'kube-scheduler')).toEqual(ofTheScheduler);
});

test.each([
  [{ bug: 'example#1' }, {}, 0, '"read": ">=1.32.0 <1.34.4"'],
  [{ bug: 'example#2' }, {}, 2, 'which no bugs.yaml has. Did you mean "example#1"?'],
  [{ bug: 'example#1', read: '*' }, {}, 2, 'Write the bug in a bugs.yaml'],
  [{ component: 'kubelet', measured: '1.32.2' }, {}, 2, 'component is "kubelet": this belongs to a record'],
  [{ bug: 'example#1' }, { impact: 'bad' }, 2, 'bugs.yaml:1:'],
  [{ bug: 'kubernetes#135628' }, { id: 'kubernetes#135628' }, 0, '"read": ">=1.32.0 <1.34.4"'],
  [{ bug: 'example#1' }, { component: 'widget-operator' }, 2, 'whose release a run cannot tell'],
])("a user's check with %j and a record with %j", async (pointer, fields, code, message) => {
  const { write } = await terminal();
  write('suites/own/bugs.yaml', JSON.stringify({ bugs: [{ ...sampleBug(), ...fields }] }));
  const metadata = {
    id: 'own/rule',
    rule: 'It holds.',
    reports: [],
    seconds: 1,
    knownBugs: [{ breaks: 'it', ...pointer }],
  };
  write('suites/own/rule.check.ts', `export default { ...${JSON.stringify(metadata)}, body() {} };`);
  const config = write('config.yaml', 'folders: [{ suites: suites, fixtures: suites }]');
  expect(await relapse('list', 'own/', '--json', '--config', config)).toEqual({
    code,
    output: expect.stringContaining(message),
  });
});

test('an exclusion is said in every format, and a baseline lets only an old failure through', async () => {
  const { out, write, onFake } = await terminal();
  const read = (name: string) => readFileSync(join(out, name), 'utf8');

  const without = await relapse('run', '--exclude', 'breaks', ...onFake);
  for (const text of [without.output, read('summary.md'), read('report.html')])
    expect(text).toMatch(/1 excluded.*sample\/breaks/s);
  expect(without.code).toBe(0);
  const againstTheLast = () => relapse('run', '--baseline', write('baseline.json', read('results.json')), ...onFake);
  expect(await againstTheLast()).toEqual({ code: 1, output: expect.stringContaining('has 1 new failure.') });
  expect(await againstTheLast()).toEqual({
    code: 0,
    output: expect.stringContaining('1 failure is in the baseline too.'),
  });
  expect(JSON.parse(read('results.json')).bugs).toMatchObject([{ verdict: 'fail', checks: ['sample/breaks'] }]);
  for (const filter of ['braeks', 'sample/', ''])
    expect((await relapse('run', '--exclude', filter, ...onFake)).code).toBe(2);
});

test.each([
  [['pass', 'pass', 'known-bug', 'fail'], 0, 'It turns red on night2, and is green on night1.'],
  [['pass', 'inconclusive', 'fail'], 3, 'It could not be judged on night1'],
  [['fail', 'fail'], 1, 'red already on night0'],
  [['pass', 'pass'], 1, 'red on none'],
] as const)('bisect over %j exits %d', async (verdicts, code, message) => {
  const { folder, sample } = await terminal();
  const nights = verdicts.map((verdict, index) => {
    const night = join(folder, `night${index}`);
    mkdirSync(night);
    writeResults(night, sampleResults({ checks: [sampleCheck({ id: 'sample/breaks', verdict })] }));
    return night;
  });
  expect(await relapse('bisect', 'breaks', ...nights, ...sample)).toEqual({
    code,
    output: expect.stringContaining(message),
  });
});
