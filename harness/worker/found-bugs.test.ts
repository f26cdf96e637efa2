import { expect, test } from 'vitest';
import { expect as judge } from '../judge/expect.ts';
import { reportHtml } from '../report/html/page.ts';
import { summaryMarkdown } from '../report/markdown.ts';
import { failureText, summaryText } from '../report/terminal.ts';
import { sampleBug, sampleResults } from '../results/testing/samples.ts';
import { fakeRun } from './testing/fake-run.ts';

const bug = sampleBug();
const metadata = {
  bugs: [bug],
  knownBugs: [{ bug: bug.id, breaks: 'it', record: bug, measured: [] }],
};

/** Two checks that point at one record, on a cluster that shows this STATUS. */
async function outputsOn(version: string, status: string) {
  const { play, cluster } = await fakeRun({ identity: { version } });
  const body = ({ verify }) =>
    verify('it', () => judge(status, 'STATUS').toBe('Error'), { signature: () => status === 'Completed' });
  const checks = [await play(body, { ...metadata, id: 'a/one' }), await play(body, { ...metadata, id: 'a/two' })];
  const results = sampleResults({ checks, cluster: cluster.run.identity });
  return { checks, texts: [summaryText(results, 'out'), summaryMarkdown(results), reportHtml(results)] };
}

test.each([
  [
    'a known bug',
    'v1.34.3',
    'Completed',
    [
      'Found 1 known bug, which gets something stuck; 1.34.4 fixes it.',
      'Deleted pods stay',
      '1.34.4',
      'Force it.',
      'something gets stuck',
    ],
  ],
  ['one with no fix for the minor', 'v1.33.4', 'Completed', ['1.34.4; no 1.33 patch is known to have it']],
  ['a relapse', 'v1.34.4', 'Completed', ['has 1 failure.', 'Deleted pods stay', 'should not have this bug']],
  ['other failures', 'v1.34.3', 'OOMKilled', ['has 2 failures.', 'Not so: it']],
  [
    'a listed bug that does not show',
    'v1.34.3',
    'Error',
    ['No new failure: Kubernetes', 'but not seen', 'Deleted pods stay'],
  ],
])('every format tells of %s', async (_, version, status, phrases) => {
  const { texts } = await outputsOn(version, status);
  for (const text of texts) for (const phrase of phrases) expect(text).toContain(phrase);
  if (phrases[0].endsWith('.')) expect(texts[0].split('\n')[0]).toContain(phrases[0]);
});

test("a failure says what was seen and what should have been before the matcher's words", async () => {
  const { checks } = await outputsOn('v1.34.3', 'Completed');
  expect(failureText(checks[0])).toMatch(
    /Deleted pods stay.*STATUS was "Completed", but should have been "Error".*expected 'Completed'/s,
  );
});

test('an inconclusive check never reads "did not hold", explains its words and says what to try', async () => {
  const { play } = await fakeRun();
  const check = await play(({ given }) =>
    given('a pod', () => Promise.reject(new Error('the control was not handled'))),
  );
  const results = sampleResults({ checks: [check] });
  for (const text of [failureText(check), summaryText(results, 'out'), summaryMarkdown(results), reportHtml(results)]) {
    expect(text).not.toContain('did not hold');
    expect(text).toMatch(/A control is other work/);
    expect(text).toContain('shows what the cluster lacks');
  }
});

test('in the terminal, many known bugs get a line each, and a failure among them is still told in full', async () => {
  const [known] = (await outputsOn('v1.34.3', 'Completed')).checks;
  const [relapsed] = (await outputsOn('v1.34.4', 'Completed')).checks;
  const others = [2, 3, 4, 5, 6, 7].map((number) => ({
    ...known,
    id: `a/known-${number}`,
    bugs: [{ ...known.bugs![0], id: `example#${number}` }],
  }));

  const text = summaryText(sampleResults({ checks: [...others, relapsed] }), 'out');

  expect(text.match(/^ {2}stuck +example#\d +fixed in 1\.34\.4 +Deleted pods stay$/gm)).toHaveLength(6);
  expect(text.match(/Workaround/g)).toHaveLength(1);
  expect(text.indexOf('should not have this bug')).toBeLessThan(text.indexOf('Known bugs, worst first'));
});
