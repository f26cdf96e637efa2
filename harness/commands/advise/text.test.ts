import { expect, test } from 'vitest';
import { bugOf, sampleUpgrade } from '../../bugs/testing/upgrades.ts';
import { upgradeMarkdown } from './markdown.ts';
import { upgradeText } from './text.ts';

const said = (bugs, from: string, to?: string, all = false) =>
  upgradeText(sampleUpgrade(bugs, from, to), undefined, all);
const opening = (...asked: Parameters<typeof said>) => said(...asked).split('\n\n')[0];

test.each([
  ['1.34.3', '1.34.9'],
  ['1.34.3', '1.38.0'],
  ['1.34.3', '1.99.0'],
  ['4.19.0', '4.19.20'],
])('what %s to %s brings is not known', (from, to) => {
  expect(opening([], from, to)).toContain('What it brings is not known.');
  expect(opening([], from, to)).not.toMatch(/brings (0|none)/);
});

test('the count of what a little-known release brings is only a least', () => {
  const bugs = [bugOf('a', 'outage', '1.36.0')];
  expect(opening(bugs, '1.35.1', '1.36.1')).toContain('brings at least 1 (1 causes an outage)');
  expect(said([], '1.35.1')).toMatch(/1\.36\.2 +2027-06-28 +0 +not known .*too new.*do not make a newer minor safer/s);
});

test('a worse patch is answered at once with the better one', () => {
  expect(opening([bugOf('a', 'outage', '1.34.0', '1.34.4')], '1.33.4', '1.34.3').split('\n')[1]).toBe(
    'Go to 1.34.8 instead: it is free of 1 of the bugs in 1.34.3 (1 causes an outage).',
  );
});

test('a minor that has ended is told the way to one that has not', () => {
  expect(opening([], '1.33.4')).toMatch(
    /^Go to 1\.33\.12.*stopped fixing 1\.33 on 2026-06-28.*1\.34\.8, then 1\.35\.5\.$/s,
  );
});

test('a bug with no known start is neither brought nor hidden', () => {
  const bugs = [bugOf('old', 'outage', undefined, '1.35.2', '1.36.0')];
  expect(opening(bugs, '1.34.3', '1.35.1')).toContain('brings none that is known so far, may bring 1');
  expect(said(bugs, '1.34.3', '1.35.1')).toMatch(/May be brought.*\n +old +outage +only read/);
  expect(said(bugs, '1.34.3', '1.34.4')).toContain('1.34.4 may also have 1 bug (1 causes an outage)');
  expect(said(bugs, '1.34.3', '1.34.4', true)).toMatch(/Found in later minors.*\n +old /);
});

test('OpenShift is named with its Kubernetes, and its fixes are said to differ', () => {
  const text = said([], '4.19.0', '4.20');
  expect(text).toContain('from OpenShift 4.19.0 (Kubernetes 1.32.5) to OpenShift 4.20.26 (Kubernetes 1.33.12)');
  expect(text).toContain('Vendors pick fixes on their own schedule');
  expect(text).not.toContain('stopped fixing');
});

test('a long list is cut and counted, but never that of what is brought', () => {
  const many = (name: string, start: string) =>
    Array.from({ length: 30 }, (_, n) => bugOf(`${name}#${n}`, 'outage', start));
  const bugs = [...many('new', '1.34.0'), ...many('old', '1.30.0')];
  const text = said(bugs, '1.33.4', '1.34.3');
  expect([text.match(/new#/g)?.length, text.match(/old#/g)?.length]).toEqual([30, 10]);
  expect(text).toContain('and 20 more (20 cause outages)');
  expect(said(bugs, '1.33.4', '1.34.3', true).match(/old#/g)).toHaveLength(30);
});

test("a ticket has each bug's links and who is hit, and a record cannot break its table", () => {
  const bug = { ...bugOf('a', 'outage', '1.34.0', '1.34.4'), symptom: 'a | <b>', fix: 'https://example.com/pull/2' };
  const ticket = upgradeMarkdown(sampleUpgrade([bug], '1.33.4', '1.34.3'), undefined, false);
  expect(ticket).toContain('Data of 2026-12-01: the records hold 100 of the 100 fixes');
  expect(ticket).toContain(
    '| [bugs.example.com/1](https://bugs.example.com/1), only read | outage | a \\| \\<b\\> | Anyone who deletes a pod. | 1.34.4 ([example.com/pull/2](https://example.com/pull/2)) | Force it. |',
  );
});

test('nobody is sent to a release without being told what it brings', () => {
  const bugs = [bugOf('lasting', 'outage', '1.35.0'), bugOf('mended', 'stuck', '1.35.0', '1.35.2')];
  expect(opening(bugs, '1.34.3', '1.35.0')).toMatch(
    /1\.35\.5 instead.* Compared with 1\.34\.3, that brings 1 \(1 causes an outage\)\./,
  );
  expect(opening(bugs, '1.34.3')).toContain(
    'So go on to 1.35.5. Compared with 1.34.3, that brings 1 (1 causes an outage).',
  );
  expect(said(bugs, '1.34.3')).toMatch(/first by 1\.35\.5 \(1\)\n +lasting/);
});

test('a bug that comes back for want of a pick says so', () => {
  const bugs = [bugOf('a', 'outage', undefined, '1.33.10', '1.35.0')];
  expect(said(bugs, '1.33.12', '1.34.8')).toContain(
    '1.33 got the fix in 1.33.10, and no source says that 1.34.8 has it',
  );
});

test('old data says that it is old', () => {
  const upgrade = sampleUpgrade([], '1.35.1');
  const warns = (today: string) => upgradeText({ ...upgrade, today }, undefined, false).includes('Update kube-relapse');
  expect(['2026-12-30', '2027-03-01'].map(warns)).toEqual([false, true]);
});

test('two releases of OpenShift that cannot be told apart are not said to be alike', () => {
  expect(opening([], '4.19.8', '4.19.20')).toContain('fixes and brings is not known');
  expect(said([], '4.19.8', '4.19.20')).toMatch(/OpenShift 4\.19\.20 .* not known +not known/);
});
