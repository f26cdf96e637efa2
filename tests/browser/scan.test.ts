import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  dollarDeployment,
  failingPod,
  folderWith,
  object,
  scanned,
} from '../../harness/commands/scan/testing/scans.ts';
import { open } from './pages.ts';

test("a scan's page opens on what is hit, escapes names, and can be searched for an object", async () => {
  const hostile = object('v1', 'Service', '<img src=x>', {
    spec: { ports: [{ port: 53 }, { port: 53, protocol: 'UDP' }] },
  });
  const folder = folderWith({ 'all.json': [dollarDeployment, failingPod('p-1'), hostile] });
  await scanned('--from', join(folder, 'all.json'), '--kubernetes', '1.34.3', '--out', folder);
  const page = await open(readFileSync(join(folder, 'scan.html'), 'utf8'));

  expect(await page.locator('h1').innerText()).toContain('1 object is hit now by 1 bug.');
  expect(await page.locator('.entry[open]').innerText()).toContain('Deployment shop/prices (Pod p-1)');
  expect(await page.locator('.notice').innerText()).toContain('The files have no');
  await page.getByRole('searchbox').fill('shop/<img');
  expect(await page.locator('.entry:visible').allInnerTexts()).toEqual([expect.stringContaining('kubernetes#105610')]);
});
