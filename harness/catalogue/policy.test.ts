import { expect, test } from 'vitest';
import { packagePath } from '../base/locations.ts';
import { affects } from '../bugs/bugs.ts';
import { defaultRelease } from '../provision/releases.ts';
import { bareMachine } from '../provision/testing/machine.ts';
import { sampleResults, sampleShowing } from '../results/testing/samples.ts';
import { findChecks, loadChecks } from './catalogue.ts';
import { loadConfig } from './config.ts';
import { readPolicy } from './policy.ts';

async function policyWaiving(names: string[], stored = [sampleResults()]) {
  const { write } = bareMachine();
  const lines = names.map((name) => `  - { ${name}, reason: Agreed., owner: us, expires: 2030-01-31 }`);
  write('waivers.yaml', ['waivers:', ...lines].join('\n'));
  return readPolicy(await loadConfig(write('config.yaml', 'failOn: outage\nwaivers: waivers.yaml\n')), {}, stored);
}

test.each(['kubernetes#135628', '135628', 'https://github.com/kubernetes/kubernetes/issues/135628'])(
  'a waiver may call a bug %s',
  async (name) => {
    expect(await policyWaiving([`bug: ${name}`])).toMatchObject({
      failOn: 'outage',
      waivers: [{ bug: 'kubernetes#135628' }],
    });
  },
);

test.each([
  [['bug: kubernets#135628'], /waivers\.yaml: .*"kubernets#135628".*Did you mean "kubernetes#135628"/],
  [['check: jobs/no-such-check'], /waivers\.yaml: .*"jobs\/no-such-check", which matches no check/],
  [['bug: 135628', 'bug: kubernetes#135628'], /two waivers name the bug "kubernetes#135628"/],
  [['bug: 135628, check: a/b'], /either bug or check/],
])('waivers of %j are refused', async (names, message) => {
  await expect(policyWaiving(names)).rejects.toThrow(message);
});

test('a waiver may name a bug or a check that only stored results have', async () => {
  const stored = sampleResults({ checks: [sampleShowing('theirs/one', 'acme#1', 'outage')] });
  expect((await policyWaiving(['bug: acme#1', 'check: theirs/one'], [stored])).waivers).toHaveLength(2);
});

test("the flag takes the place of the config's failOn", async () => {
  const config = await loadConfig(bareMachine().write('config.yaml', 'failOn: outage\n'));
  expect(await readPolicy(config, { failOn: 'stuck' })).toEqual({ failOn: 'stuck' });
});

test('the release workflow waives just the outages and worse that checks find on the default release', async () => {
  const config = await loadConfig(bareMachine().write('config.yaml', '{}'));
  const { waivers = [] } = await readPolicy(config, { waivers: packagePath('.github', 'waivers.yaml') });
  const blocking = (await loadChecks(findChecks(config)))
    .flatMap(({ bugs = [], knownBugs = [] }) => bugs.filter(({ id }) => knownBugs.some(({ bug }) => bug === id)))
    .filter((bug) => ['data-loss', 'outage'].includes(bug.impact) && affects(bug, defaultRelease));
  expect(new Set(waivers.map(({ bug }) => bug))).toEqual(new Set(blocking.map(({ id }) => id)));
});
