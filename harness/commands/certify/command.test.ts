import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sealFolder } from '../../certification/folder.ts';
import { certify } from '../../certification/rules.ts';
import { writeResults } from '../../output/results-file.ts';
import { sampleDeclaration, sampleResults, sampleWaiver } from '../../results/testing/samples.ts';
import { relapse, terminal } from '../testing/terminal.ts';

const suites = join(import.meta.dirname, 'testing', 'certifiable', 'checks');
const bug = { check: 'widgets/breaks', breaks: 'it is named', shows: 'relapse-', report: 'https://bugs.example.com/7' };

async function certifyWith(scope: object, { cleanUpFails = false } = {}) {
  const { write, out, server } = await terminal();
  if (cleanUpFails)
    server.failNext(400, { when: ({ query }) => query.get('labelSelector')?.includes('ledger') === true });
  const waivers = write(
    'waivers.json',
    JSON.stringify({ waivers: [sampleWaiver({ check: bug.check, expires: '2999-01-01' })] }),
  );
  const config = { builtInChecks: false, folders: [{ suites, fixtures: suites }], knownBugs: [bug], scope, waivers };
  const file = write('config.json', JSON.stringify(config));
  const ran = await relapse('certify', '--config', file, '--out', out, '--kubeconfig', server.kubeconfig);
  const read = (name: string) => readFileSync(join(out, name), 'utf8');
  const verified = await relapse('verify', out);
  return {
    codes: [ran.code, verified.code],
    read,
    texts: [ran.output, verified.output, read('summary.md'), read('report.html')],
  };
}

test('a skip that is not declared is partial, and each format says how to declare it', async () => {
  const { codes, texts, read } = await certifyWith({});
  for (const text of texts) {
    expect(text).toContain('Partial: not a certification');
    expect(text).toContain('gadgets: { notApplicable: REASON }');
  }
  expect(read('junit.xml')).toContain('<failure type="not-certified"');
  expect(codes).toEqual([1, 1]);
});

test('a declared skip and a declared, waived bug certify, and each format says what was declared', async () => {
  const { codes, texts, read } = await certifyWith({ gadgets: { notApplicable: 'We ship no gadgets.' } });
  for (const text of texts) {
    expect(text).toMatch(
      /Certified: Kubernetes v1\.34\.0 at 127\.0\.0\.1:\d+, with 1 known bug waived and 1 check not applicable \(every built-in check was left out\)/,
    );
    for (const words of ['We ship no gadgets.', 'declared by the config, where', bug.report])
      expect(text).toContain(words);
    expect(text).not.toContain('REASON');
  }
  expect(JSON.parse(read('certification.json'))).toMatchObject({
    schemaVersion: 3,
    builtInChecks: false,
    notApplicable: [{ name: 'gadgets', reason: 'We ship no gadgets.', skipped: [{ id: 'gadgets/skips' }] }],
    knownBugs: [{ waived: true, declaredByConfig: [bug] }],
  });
  expect(JSON.parse(read('results.json')).schemaVersion).toBe(1);
  expect(read('junit.xml')).not.toMatch(/<(failure|error)/);
  expect(codes).toEqual([0, 0]);
});

test('a run that leaves something behind is not certified, and exits 3', async () => {
  const { codes, texts } = await certifyWith(
    { gadgets: { notApplicable: 'We ship no gadgets.' } },
    { cleanUpFails: true },
  );
  for (const text of texts) expect(text).toContain('Not certified');
  expect(codes).toEqual([3, 1]);
});

test('verify tells from its list of checks that a folder of version 1 left out the built-in ones', async () => {
  const { out } = await terminal();
  const results = sampleResults();
  writeResults(out, results);
  await sealFolder(out, certify(results, sampleDeclaration(results), 1));
  expect(await relapse('verify', out)).toEqual({
    code: 0,
    output: expect.stringContaining('every built-in check was left out'),
  });
});
