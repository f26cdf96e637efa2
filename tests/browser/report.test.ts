import { expect, it } from 'vitest';
import { coverOf } from '../../harness/certification/cover.ts';
import { reportHtml } from '../../harness/report/html/page.ts';
import {
  backOff,
  eventfulCertification,
  eventfulRun,
  lateConflict,
} from '../../harness/report/testing/eventful-run.ts';
import * as samples from '../../harness/report/testing/hostile.ts';
import { attributes, box, card, open } from './pages.ts';

it('leads with the verdict and the cluster, then lists the worst first', async () => {
  const page = await open(reportHtml(eventfulRun()));
  expect(await page.locator('header').innerText()).toMatch(
    /Blocked: Kubernetes v1\.34\.3 on kind has 1 failure\.\s+Found 1 known bug/s,
  );
  const verdicts = await attributes(page.locator('.check'), 'data-verdict');
  expect([...new Set(verdicts)]).toEqual(['fail', 'inconclusive', 'known-bug', 'skipped', 'pass']);
});

it('shows a certification with its waivers and what was not assessed', async () => {
  const page = await open(reportHtml(eventfulRun(), {}, coverOf(eventfulCertification())));
  expect(await page.locator('h1').innerText()).toBe('Not certified: Kubernetes v1.34.3 on kind.');
  expect(await page.locator('section.card').innerText()).toMatch(/Not assessed\s+operators.*storage team, expires/s);
});

it('filters by verdict and by text, and a link to a hidden check reveals it', async () => {
  const page = await open(reportHtml(eventfulRun()));
  const shown = () => attributes(page.locator('.check:visible'), 'id');
  await page.getByRole('radio', { name: 'skipped' }).check();
  expect(await shown()).toEqual(['storage/first', 'storage/second']);
  await page.getByRole('searchbox').fill('SECOND');
  expect(await shown()).toEqual(['storage/second']);
  await page.getByRole('searchbox').fill('no such words');
  expect(await page.getByRole('status').innerText()).toBe('Showing 0 of 2 bugs and 0 of 7 checks');
  await page.locator('header').getByRole('link', { name: 'jobs/pods-go-with-their-job' }).click();
  await card(page, 'jobs/pods-go-with-their-job').locator('.body').waitFor();
});

it('keeps the view in the address, so that Back and a shared link work', async () => {
  const page = await open(reportHtml(eventfulRun()));
  const shown = () => attributes(page.locator('.check:visible'), 'data-verdict');
  await page.getByRole('radio', { name: 'did not pass' }).check();
  const notPassed = await shown();
  expect(new Set(notPassed)).toEqual(new Set(['fail', 'inconclusive', 'known-bug', 'skipped']));
  await page.getByRole('searchbox').pressSequentially('known bug');
  await page.reload();
  expect([await shown(), await page.getByRole('searchbox').inputValue()]).toEqual([['known-bug'], 'known bug']);
  await page.goBack();
  await expect.poll(shown).toEqual(notPassed);
  await page.goBack();
  await expect.poll(shown).toContain('pass');
});

it('names the card that is opened in the address, beside the filters', async () => {
  const page = await open(reportHtml(eventfulRun()));
  const title = card(page, backOff.id).locator('summary').first();
  await title.click();
  expect(new URL(page.url()).hash).toBe(`#${backOff.id}`);
  await title.press('Enter');
  expect(new URL(page.url()).hash).toBe('');

  await page.getByRole('searchbox').fill('crashing');
  await title.click();
  await page.reload();
  expect(new URL(page.url()).hash).toBe(`#q=crashing&${backOff.id}`);
  expect(await attributes(page.locator('.entry[open]:visible'), 'id')).toEqual([backOff.id]);
});

it('opens what did not pass for printing, and closes it again', async () => {
  const page = await open(reportHtml(eventfulRun()));
  const opened = () => attributes(page.locator('.check[open]'), 'data-verdict');
  const before = await opened();
  await page.evaluate("dispatchEvent(new Event('beforeprint'))");
  expect(await opened()).toEqual(['fail', 'inconclusive', 'known-bug', 'skipped', 'skipped']);
  await page.evaluate("dispatchEvent(new Event('afterprint'))");
  expect(await opened()).toEqual(before);
});

it('links evidence file by file', async () => {
  const results = { ...eventfulRun(), checks: [{ ...lateConflict, evidenceFiles: ['logs/a b.log'] }] };
  const link = card(await open(reportHtml(results)), lateConflict.id).locator('a', { hasText: 'logs/a b.log' });
  expect(await link.getAttribute('href')).toBe(`./${lateConflict.evidence}/logs/a%20b.log`);
});

it('draws a back-off doubling', async () => {
  const page = await open(reportHtml(eventfulRun()));
  await page.getByRole('button', { name: 'Expand all' }).click();
  const bars = await card(page, backOff.id).locator('.state.backoff').all();
  const widths = await Promise.all(bars.map(async (bar) => (await box(bar)).width));
  expect(widths.map((width) => Math.round(width / widths[0]!))).toEqual([1, 2, 4, 8]);
  expect(await bars[0]!.innerText()).toBe('10s');
});

it('draws a conflict after the pod completed, ending the judged window', async () => {
  const check = card(await open(reportHtml(eventfulRun())), lateConflict.id);
  await check.locator('summary').first().click();
  const conflict = await box(check.locator('.pin[title*=SELinuxLabelConflict]'));
  const judged = await box(check.locator('.window.known-bug'));
  expect(conflict.x).toBeGreaterThan((await box(check.locator('.state.done'))).x);
  expect(conflict.x + conflict.width / 2).toBeCloseTo(judged.x + judged.width, 0);
  expect(await check.locator('.chart').innerText()).toContain('SELinuxLabelConflict');
  expect(await check.getByRole('link', { name: 'evidence/' }).getAttribute('href')).toBe(`./${lateConflict.evidence}/`);
});

it('fits a phone, and follows a dark theme', async () => {
  const options = { viewport: { width: 360, height: 740 }, colorScheme: 'dark' } as const;
  const page = await open(reportHtml(eventfulRun(), {}, coverOf(eventfulCertification())), options);
  await page.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = true))");
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  expect(await page.evaluate('getComputedStyle(document.body).backgroundColor')).toBe('rgb(14, 17, 22)');
});

it('keeps hostile text as text, and links only to the web and below its own folder', async () => {
  const results = samples.hostileResults();
  results.checks[1]!.evidence = '../outside';
  results.checks[2]!.evidence = 'javascript:alert(1)';
  const document = reportHtml(results, {}, coverOf(samples.hostileCertification()));
  const page = await open(document);
  expect(document).not.toMatch(samples.actingCharacters);
  expect(await page.locator('.check .lead-line').first().textContent()).toContain(samples.markup);
  expect(await page.locator('img, [onerror]').count()).toBe(0);
  expect(await page.locator('script').count()).toBe(1);
  const targets = (await attributes(page.locator('a'), 'href')).filter((target) => !target?.startsWith('#'));
  expect(new Set(targets)).toEqual(new Set([samples.goodReport, './javascript%3Aalert(1)/']));
});
