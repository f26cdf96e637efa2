import { expect, test } from 'vitest';
import { sampleBug } from '../../results/testing/samples.ts';
import { relapse, terminal } from '../testing/terminal.ts';

const jsonOf = async (...args: string[]) => JSON.parse((await relapse(...args, '--json')).output);

test("a bug's number selects its checks", async () => {
  expect(await jsonOf('list', '139428')).toMatchObject([
    { id: 'jobs/deleted-pods-counted-during-back-off', bugs: [{ symptom: expect.any(String) }] },
  ]);
});

test('each component selects the checks of its bugs, even if it is part of other ids', async () => {
  const all = await jsonOf('list');
  const components = new Set<string>(all.flatMap(({ bugs }) => bugs.map(({ component }) => component)));
  expect([...components]).toEqual(expect.arrayContaining(['kube-scheduler', 'kubelet', 'openshift', 'ssp-operator']));
  for (const name of components) {
    const its = all.filter(({ id, bugs }) => id.includes(name) || bugs.some(({ component }) => component === name));
    expect(await jsonOf('list', name), name).toEqual(its);
  }
  const ofTheScheduler = await jsonOf('list', 'kube-scheduler');
  expect(ofTheScheduler.map(({ id }) => id)).toContain('scheduling/sidecar-host-ports-conflict');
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
