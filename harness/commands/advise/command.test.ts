import { expect, test } from 'vitest';
import { sampleBug } from '../../results/testing/samples.ts';
import { relapse, terminal } from '../testing/terminal.ts';

const jsonOf = async (...args: string[]) => JSON.parse((await relapse('advise', ...args, '--json')).output);

test('a bare minor is a patch that is free of the two outages which came with it', async () => {
  const outages = ['kubernetes#136323', 'kubernetes#139132'];
  const [stale, best] = [await jsonOf('1.32.2', '1.34.3'), await jsonOf('1.32.2', '1.34')];
  expect(stale.introduced.filter(({ bug }) => outages.includes(bug))).toMatchObject(
    outages.map((bug) => ({ bug, reproduced: true, fix: expect.stringMatching(/^https:/) })),
  );
  expect(best.introduced.filter(({ bug }) => outages.includes(bug))).toEqual([]);
  expect(best).toMatchObject({ to: stale.recommended, coverage: { date: expect.stringMatching(/^20/) } });
});

test("a vendor's version has its upstream's advice, and a caution", async () => {
  const [vendors, upstreams] = [await jsonOf('v1.34.3-acme.1', '1.36.1'), await jsonOf('1.34.3', '1.36.1')];
  expect({ ...vendors, notes: [] }).toEqual({ ...upstreams, notes: [] });
  expect(vendors.notes.join()).toContain('on their own schedule');
});

test.each([
  ['1.34.3', 0, 'the best known patch of 1.34'],
  ['1.33.4 1.34.3 --markdown', 0, '](https://github.com/kubernetes/kubernetes/issues/136323)'],
  ['1.33.4 1.34.3 --fail-on outage', 1, 'Blocked: the upgrade brings'],
  ['1.99.0 1.99.1 --fail-on outage', 3, '1.99.1 is beyond the data'],
  ['1.33.4 --fail-on grave', 2, 'data-loss, outage'],
  ['1.33.4 --json --markdown', 2, 'cannot be used with'],
  ['latest 1.34', 2, 'no data on a release "latest"'],
])('advise %s exits %d', async (args, code, words) => {
  expect(await relapse('advise', ...args.split(' '))).toEqual({ code, output: expect.stringContaining(words) });
});

test("the config's limit and waivers judge the user's own records", async () => {
  const { write } = await terminal();
  write('suites/own/bugs.yaml', JSON.stringify({ bugs: [sampleBug()] }));
  const config = write(
    'config.yaml',
    '{ builtInChecks: false, failOn: stuck, folders: [{ suites: suites, fixtures: suites }] }',
  );
  const waivers = write(
    'waivers.yaml',
    'waivers: [{ bug: example#1, reason: No pods., owner: me, expires: 2999-01-01 }]',
  );
  const asked = ['1.31.4', '1.32.2', '--config', config];
  expect(await jsonOf(...asked)).toMatchObject({ coverage: null, decision: { blockers: ['example#1'] } });
  expect((await jsonOf(...asked, '--waivers', waivers)).decision).toMatchObject({
    outcome: 'in-doubt',
    waived: ['example#1'],
  });
});
