import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, type Browser, type BrowserContextOptions, type Locator, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import which from 'which';

const quietFlags = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

let browser: Browser;
let folder: string;

beforeAll(async () => {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const executablePath = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!executablePath) throw new Error(`These tests need one of ${names.join(', ')} on the PATH.`);
  browser = await chromium.launch({ executablePath, args: quietFlags });
  folder = await mkdtemp(join(tmpdir(), 'relapse-report-'));
});

afterAll(async () => {
  await browser?.close();
  if (folder) await rm(folder, { recursive: true });
});

/** Opens a report from disk. The test fails if the page asks for anything else or logs an error. */
export async function open(document: string, options: BrowserContextOptions = {}): Promise<Page> {
  const file = join(folder, 'report.html');
  await writeFile(file, document);
  const page = await browser.newPage(options);
  const requests: string[] = [];
  const errors: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => errors.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect({ requests: [...new Set(requests.map((url) => url.split('#')[0]))], errors }).toEqual({
      requests: [pathToFileURL(file).href],
      errors: [],
    });
  });
  await page.goto(pathToFileURL(file).href);
  return page;
}

export const card = (page: Page, id: string): Locator => page.locator(`[id="${id}"]`);
export const box = async (locator: Locator) => (await locator.boundingBox())!;
export const attributes = (locator: Locator, name: string) =>
  locator.evaluateAll((elements, key) => elements.map((element) => element.getAttribute(key)), name);
