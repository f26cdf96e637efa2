// What a release engineer must be able to read off the page, in each state that a run can end in.
import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { coverOf } from '../../harness/certification/cover.ts';
import { certify, gateOf } from '../../harness/certification/rules.ts';
import { readResults } from '../../harness/output/results-file.ts';
import { reportHtml } from '../../harness/report/html/page.ts';
import { releaseRun, showingBug, unjudged } from '../../harness/report/testing/release-run.ts';
import { sampleCheck, sampleDeclaration, sampleResults, sampleWaiver } from '../../harness/results/testing/samples.ts';
import { attributes, box, card, open } from './pages.ts';

const phone = { viewport: { width: 390, height: 844 } };
const failure = sampleCheck({ id: 'pods/goes-away', verdict: 'fail' });
const skip = sampleCheck({ id: 'nodes/spread', verdict: 'skipped', remedy: 'Add a node.' });

const part = (page: Page, title: string): Locator => page.locator('.standing, .notice').filter({ hasText: title });
const shown = (page: Page) => attributes(page.locator('.entry:visible'), 'id');

async function screensDown(locator: Locator): Promise<number> {
  const { y, height } = await box(locator);
  return (y + height) / phone.viewport.height;
}

async function unfolded(locator: Locator): Promise<string> {
  await locator.locator('summary').first().click();
  return locator.innerText();
}

describe("a phone's first screen", () => {
  it('names a failure and a doubt, and has the search', async () => {
    const page = await open(
      reportHtml(releaseRun(failure, unjudged('jobs/late', 'no node fits', 'Label one.'))),
      phone,
    );
    expect(await screensDown(part(page, 'Blocks a release (1)').getByRole('link', { name: failure.id }))).toBeLessThan(
      1,
    );
    expect(await part(page, 'In doubt (1)').innerText()).toMatch(/jobs\/late\s+no node fits\s+Next step: Label one\./);
    expect(await screensDown(page.getByRole('searchbox'))).toBeLessThan(1);
  });

  it('names what a policy forbids, with room left for a doubt', async () => {
    const waivers = [sampleWaiver({ check: undefined, bug: 'example#9' })];
    const results = releaseRun(unjudged('jobs/late', 'no node fits'));
    const page = await open(reportHtml(results, { failOn: 'outage', waivers }), phone);
    const blockers = part(page, 'Blocks a release (8)');
    expect(await screensDown(page.locator('header').getByRole('link', { name: 'jobs/late' }))).toBeLessThan(1);
    expect(await blockers.innerText()).toMatch(/example#1\s+fixed in 1\.34\.4.*--waivers.*5 more/s);
    expect(await unfolded(blockers)).toContain('example#8');
    expect(await unfolded(part(page, 'Waived (1)'))).toMatch(/example#9.*node team.*2026-12-31/s);

    await blockers.getByRole('link', { name: 'example#1' }).click();
    await card(page, 'bug:example-1').getByText('Force it.').waitFor();
  });

  it('names what is new since a baseline, and what is no longer judged', async () => {
    const baseline = releaseRun(failure, sampleCheck({ id: skip.id }), sampleCheck({ id: 'pods/bug-40' }));
    const results = releaseRun(failure, skip, showingBug(40, []));
    const page = await open(reportHtml(results, { baseline }), phone);
    expect(await part(page, 'Blocks a release').getByRole('link').allInnerTexts()).toEqual(['example#40']);
    expect(await screensDown(part(page, 'In doubt'))).toBeLessThan(1);
    expect(await unfolded(part(page, 'In doubt'))).toContain(skip.id);
    expect(await unfolded(part(page, 'Failed in the baseline too'))).toContain(failure.id);
  });

  it('says that a run was interrupted, and names what has no result', async () => {
    const whole = releaseRun();
    const page = await open(
      reportHtml({ ...whole, ended: 'interrupted', selected: [...whole.selected, 'a/b'] }),
      phone,
    );
    expect(await screensDown(part(page, 'In doubt'))).toBeLessThan(1);
    expect(await unfolded(part(page, 'In doubt'))).toMatch(/interrupted.*a\/b/s);
    expect(await page.locator('.tally').innerText()).toContain('1 did not finish');
  });

  it('names what keeps a cluster from its certification', async () => {
    const results = sampleResults({ checks: [failure, skip, showingBug(1, [])] });
    const declaration = sampleDeclaration(results);
    const page = await open(
      reportHtml(results, gateOf(results, declaration), coverOf(certify(results, declaration))),
      phone,
    );
    expect(await page.locator('h1').innerText()).toContain('Not certified: Kubernetes v1.34.3');
    const blockers = part(page, 'Blocks a release (3)');
    expect(await blockers.getByRole('link').allInnerTexts()).toEqual([failure.id, 'example#1', skip.id]);
    expect(await blockers.innerText()).toMatch(/nodes\/spread\s+it was skipped: .*Next step: Add a node\./s);
    expect(await screensDown(blockers)).toBeLessThan(1);
  });

  it('has no list of obstacles where there are none, and tells of skips', async () => {
    const page = await open(reportHtml(releaseRun(skip)), phone);
    expect(await page.locator('.standing').count()).toBe(0);
    expect(await screensDown(part(page, '1 check was skipped'))).toBeLessThan(1);
    expect(await unfolded(part(page, '1 check was skipped'))).toMatch(/two nodes.*nodes\/spread.*Add a node\./s);
  });
});

it('shows a run that was killed before its first result', async () => {
  const page = await open(reportHtml(sampleResults({ ended: 'running', checks: [], selected: ['a/b'] })));
  expect(await part(page, 'In doubt').innerText()).toContain('killed');
});

it('searches bugs and checks by impact, fix and shortcut', async () => {
  const page = await open(reportHtml(releaseRun()));
  const found = async (words: string) => {
    await page.getByRole('searchbox').fill(words);
    return shown(page);
  };
  expect(await found('1.34.4')).toEqual(['bug:example-1', 'pods/bug-1']);
  expect(await found('stub')).toEqual(['csi/mounts']);
  expect(await found('outage')).toHaveLength(18);
  expect(await page.getByRole('status').innerText()).toBe('Showing 9 of 28 bugs and 9 of 170 checks');
  await page.getByRole('searchbox').fill('');
  await page.getByRole('radio', { name: 'pass with a shortcut' }).check();
  expect(await shown(page)).toEqual(['csi/mounts']);
});

it('titles a broken check with its bug, and leads from there to the report and the fix', async () => {
  const page = await open(reportHtml(releaseRun(failure)));
  expect(await card(page, failure.id).locator('.lead-line').innerText()).toBe('Broken: A deleted pod goes away.');
  const check = card(page, 'pods/bug-2');
  expect(await check.locator('.lead-line').innerText()).toMatch(/^Every pod of kind 2 turns unready/);
  expect(await unfolded(check)).toMatch(/Broken rule\s+A ready pod stays ready/);

  await check.getByRole('link', { name: 'example#2:' }).click();
  await expect
    .poll(() => card(page, 'bug:example-2').innerText())
    .toMatch(/about 1\.34\.7\s+"about" marks a release.*Report\s+example#2\s+Fix\s+example#102/s);
});

it('marks a pass that rests on a stand-in without being opened, and explains the words', async () => {
  const page = await open(reportHtml(releaseRun()));
  expect(await card(page, 'csi/mounts').innerText()).toMatch(/shortcut\s*The volume is from a stub CSI driver/);
  expect(await unfolded(part(page, 'only a reference operator'))).toMatch(/small stand-in.*operators\/cleans-up/s);
});

it('shows results that an older release stored', async () => {
  const results = await readResults(join(import.meta.dirname, '../compatibility/stored/certification'));
  const page = await open(reportHtml(results), phone);
  expect(new Set(await attributes(page.locator('.check'), 'id'))).toEqual(new Set(results.selected));
});
