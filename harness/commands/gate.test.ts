import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readResults, writeResults } from '../output/results-file.ts';
import { sampleCheck, sampleResults, sampleShowing, sampleWaiver } from '../results/testing/samples.ts';
import { identityOf, relapse, terminal } from './testing/terminal.ts';

const onlyShard = { index: 1, total: 1 };
const waiving = (bug: string) => JSON.stringify({ waivers: [sampleWaiver({ check: undefined, bug })] });

test.each(['merge', 'compare', 'matrix'])('%s goes by --fail-on and the waivers', async (command) => {
  const { folder, write, out } = await terminal();
  const night = join(folder, 'night');
  writeResults(night, sampleResults({ checks: [sampleShowing('a/0', 'example#1', 'outage')], shard: onlyShard }));
  const args = [command, night, ...(command === 'compare' ? [night] : ['--out', out])];
  const waivers = write('waivers.json', waiving('example#1'));

  expect(await relapse(...args)).toEqual({ code: 0, output: expect.stringContaining('No new failure') });
  expect(await relapse(...args, '--fail-on', 'outage')).toEqual({
    code: 1,
    output: expect.stringContaining('Blocked'),
  });
  expect(await relapse(...args, '--fail-on', 'outage', '--waivers', waivers)).toEqual({
    code: 0,
    output: expect.stringContaining('meets the policy'),
  });
});

test.each(['run', 'certify'])('%s refuses a waiver that names nothing before it asks the cluster', async (command) => {
  const { write, server, onFake } = await terminal();
  expect(await relapse(command, '--waivers', write('waivers.json', waiving('nowhere#1')), ...onFake)).toEqual({
    code: 2,
    output: expect.stringContaining('"nowhere#1", which no record has'),
  });
  expect(server.requests).toEqual([]);
});

test('a baseline that the command would replace is refused, by whatever name', async () => {
  const { folder, out, onFake } = await terminal();
  const [night, link] = [join(folder, 'night'), join(folder, 'link')];
  writeResults(out, sampleResults());
  writeResults(night, sampleResults({ checks: [sampleCheck({ verdict: 'fail' })], shard: onlyShard }));
  symlinkSync(out, link);
  const refusal = { code: 2, output: expect.stringContaining('would replace with its own results') };
  for (const baseline of [out, join(out, 'results.json'), link]) {
    expect(await relapse('merge', night, '--baseline', baseline, '--out', out)).toEqual(refusal);
    expect(await relapse('run', '--baseline', baseline, ...onFake)).toEqual(refusal);
  }
  expect((await readResults(out)).checks[0]?.verdict).toBe('pass');
});

test('compare shows both sightings of a failure that was there before', async () => {
  const { folder } = await terminal();
  const sides = ['the count is one too low', 'every volume was wiped'].map((reason, n) => {
    const checks = [sampleCheck({ judgements: [{ name: 'it holds', verdict: 'fail', reason }] })];
    writeResults(join(folder, `${n}`), sampleResults({ checks }));
    return join(folder, `${n}`);
  });
  expect((await relapse('compare', ...sides)).output).toMatch(/Before: .*one too low\s+After: .*was wiped/);
});

describe('--failed', () => {
  const checks = [sampleCheck({ id: 'sample/holds', verdict: 'fail' })];

  test.each<[string, object, (kubeconfig: string) => string[], string]>([
    ['kind', {}, () => [], 'Name that cluster again'],
    ['another cluster', { server: 'https://candidate.invalid' }, (file) => ['--kubeconfig', file], 'another cluster'],
    ['an upgraded cluster', { version: 'v1.33.4' }, (file) => ['--kubeconfig', file], 'version is "v1.34.0"'],
    [
      'another release',
      { provider: 'kind', version: 'v1.29.4' },
      () => ['--kubernetes', '1.34'],
      '--kubernetes 1.29.4',
    ],
  ])('does not replace a failure with a result from %s', async (_name, facts, flags, message) => {
    const { server, out, sample } = await terminal();
    writeResults(out, sampleResults({ checks, cluster: { ...identityOf(server), ...facts } }));
    const before = readFileSync(join(out, 'results.json'), 'utf8');
    expect(await relapse('run', '--failed', '--no-install', ...sample, ...flags(server.kubeconfig))).toEqual({
      code: 2,
      output: expect.stringContaining(message),
    });
    expect(readFileSync(join(out, 'results.json'), 'utf8')).toBe(before);
    expect(server.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
  });

  test('leaves a policy in doubt when a failure passes at the second try', async () => {
    const { server, out, onFake } = await terminal();
    writeResults(out, sampleResults({ checks, cluster: identityOf(server) }));
    expect(await relapse('run', '--failed', '--fail-on', 'outage', ...onFake)).toEqual({
      code: 3,
      output: expect.stringContaining('1 check blocked at first, and passed only when run again'),
    });
    expect(readFileSync(join(out, 'junit.xml'), 'utf8')).toContain('<error');
  });
});
