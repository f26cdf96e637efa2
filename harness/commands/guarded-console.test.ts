import { expect, test } from 'vitest';
import { sampleBug } from '../results/testing/samples.ts';
import { relapse, terminal } from './testing/terminal.ts';

const hostile = 'a\n::error::b\r::stop-commands::c ##[error]d ##vso[task.complete]e \u001B[2J \u009B \u202E \u{10FFFF}';
// oxlint-disable-next-line no-control-regex -- these are what must not be printed
const acts = /^\s*::|##(vso)?\[|[\r\u001B\u009B\u202E]/m;

async function project() {
  const { write } = await terminal();
  const metadata = { id: 'own/rule', rule: hostile, reports: [], seconds: 1 };
  write('suites/own/rule.check.ts', `export default { ...${JSON.stringify(metadata)}, body() {} };`);
  write('suites/own/bugs.yaml', JSON.stringify({ bugs: [{ ...sampleBug(), symptom: hostile, hits: hostile }] }));
  const config = write('config.yaml', '{ builtInChecks: false, folders: [{ suites: suites, fixtures: suites }] }');
  return { write, options: ['--config', config] };
}

test.each([['list'], ['explain', 'own/rule'], ['explain', 'example#1'], ['list', hostile], ['list', `--${hostile}`]])(
  "%s prints no log command from a file's text (%#)",
  async (...args) => {
    const { output } = await relapse(...args, ...(await project()).options);
    expect(output).toContain('stop-commands');
    expect(output).not.toMatch(acts);
  },
);

test('nor does a refusal that quotes a file', async () => {
  const { write } = await project();
  const { code, output } = await relapse('list', '--config', write('wrong.json', JSON.stringify({ [hostile]: 1 })));
  expect([code, output]).toEqual([2, expect.stringContaining('stop-commands')]);
  expect(output).not.toMatch(acts);
});

test('nor does JSON, which keeps its value', async () => {
  const { output } = await relapse('list', '--json', ...(await project()).options);
  expect(output).not.toMatch(acts);
  expect(JSON.parse(output)).toMatchObject([{ rule: hostile }]);
});
