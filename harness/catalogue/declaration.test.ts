import { expect, test } from 'vitest';
import { check } from '../author/check.ts';
import { bareMachine } from '../provision/testing/machine.ts';
import { loadConfig } from './config.ts';
import { declare } from './declaration.ts';

const sample = (id: string, subject?: 'operator') =>
  check({ id, subject, rule: 'It holds.', reports: [], seconds: 1 }, async () => {});
const catalogue = [sample('jobs/one'), sample('compliance/one', 'operator')];
const waiver = { check: 'jobs/one', reason: 'Fixed upstream.', owner: 'node team', expires: '2030-01-31' };
const yaml = `# Agreed.\nwaivers:\n  - check: jobs/one # known\n    reason: Fixed upstream.\n    owner: node team\n    expires: 2030-01-31\n`;
const fromWindows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;

test.each([
  ['comments.yaml', yaml],
  ['windows.yaml', fromWindows(yaml)],
  ['windows.json', fromWindows(JSON.stringify({ waivers: [waiver] }, undefined, 2))],
])('waivers beside the config read the same as %s', async (name, text) => {
  const { write } = bareMachine();
  write(name, text);
  const config = await loadConfig(write('config.yaml', `waivers: ${name}\n`));
  expect((await declare(catalogue, config, { profile: 'full' })).waivers).toEqual([waiver]);
});

test("the scope holds an operator's area only if the config names it, and refuses an unknown one", async () => {
  const { write } = bareMachine();
  const scopeWith = async (scope: string) =>
    (await declare(catalogue, await loadConfig(write('config.yaml', `scope: ${scope}\n`)), { profile: 'full' })).scope;
  expect(await scopeWith('{}')).toEqual({ jobs: 'cluster' });
  expect(await scopeWith('{ compliance: real-operator }')).toEqual({ jobs: 'cluster', compliance: 'real-operator' });
  await expect(scopeWith('{ complaince: real-operator }')).rejects.toThrow('The areas are: jobs, compliance.');
});
