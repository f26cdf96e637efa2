import { expect, test } from 'vitest';
import { findChecks, loadChecks } from '../harness/catalogue/catalogue.ts';
import { checksPage } from './checks-page.ts';

test('docs/checks.md is current; if not, run: npm run docs:checks', async () => {
  const catalogue = await loadChecks(findChecks({ folders: [], builtInChecks: true }));

  await expect(checksPage(catalogue)).toMatchFileSnapshot('../docs/checks.md');
});
