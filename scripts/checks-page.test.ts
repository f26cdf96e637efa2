import { expect, test } from 'vitest';
import { findBugs, findChecks, loadChecks } from '../harness/catalogue/catalogue.ts';
import { cataloguePage } from './catalogue-page.ts';
import { checksPage } from './checks-page.ts';

const builtIn = { folders: [], builtInChecks: true };
const catalogue = await loadChecks(findChecks(builtIn));

test('docs/checks.md is current; if not, run: npm run docs:checks', async () => {
  await expect(checksPage(catalogue)).toMatchFileSnapshot('../docs/checks.md');
});

test('docs/catalogue.md is current; if not, run: npm run docs:checks', async () => {
  await expect(cataloguePage(catalogue, await findBugs(builtIn))).toMatchFileSnapshot('../docs/catalogue.md');
});
