import { expect, test } from 'vitest';
import { z } from 'zod';
import { resultsSchema } from './schema.ts';

test('the published JSON Schema is current (run vitest with --update to write it again)', async () => {
  // The schema of the input allows unknown properties, so adding a field breaks nobody's validation.
  const published = JSON.stringify(z.toJSONSchema(resultsSchema, { io: 'input' }), null, 2);
  expect(published).not.toContain('"additionalProperties": false');
  await expect(`${published}\n`).toMatchFileSnapshot('../../docs/results.schema.json');
});
