import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findBoundary, type Colour } from './search.ts';

async function search(row: Colour[]) {
  const tried: number[] = [];
  return { boundary: await findBoundary(row.length, async (index) => (tried.push(index), row[index])), tried };
}

test('bisecting finds where any row first turns red, if it does so once, and tries nothing twice', async () => {
  const stretch = (colour: Colour) => fc.array(fc.constantFrom<Colour>(colour, colour, 'unknown'), { maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(stretch('green'), stretch('red'), stretch('green'), async (...stretches) => {
      const row = stretches.flat();
      const { boundary, tried } = await search(row);
      expect(boundary.firstRed ?? -1).toBe(row.indexOf('red'));
      if (row.includes('red'))
        expect(boundary.lastGreen ?? -1).toBe(row.slice(0, boundary.firstRed).lastIndexOf('green'));
      expect(new Set(tried).size).toBe(tried.length);
    }),
    { seed: 1, numRuns: 500 },
  );
  expect((await search([...Array(40).fill('green'), ...Array(24).fill('red')])).tried.length).toBeLessThanOrEqual(8);
});
