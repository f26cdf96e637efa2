import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { keptCluster } from './testing/kept-cluster.ts';
import { relapse, scratchFolder } from './testing/relapse.ts';

test('prove refuses an emptied judgement and a red for the wrong reason, and accepts the sound check', async () => {
  await keptCluster();
  const project = scratchFolder();
  const spoilings = {
    sound: (text: string) => text,
    emptied: (text: string) => text.replace(/eventually\(pod, gone.*/, 'undefined,'),
    // Red under the fault, but only because the judgement trips over the fault itself.
    'wrong-reason': (text: string) =>
      text
        .replace('import { check,', 'import { check, expect,')
        .replace(/eventually\(pod, gone.*/, 'expect(pod.latest.metadata.finalizers?.length).toBeUndefined(),'),
  };
  for (const [name, spoil] of Object.entries(spoilings)) {
    await relapse(['new', `trial/${name}`], project);
    const file = join(project, 'suites', 'trial', `${name}.check.ts`);
    writeFileSync(file, spoil(readFileSync(file, 'utf8')));
  }

  const { exitCode, all } = await relapse(['prove', 'trial/'], project);

  const { checks } = JSON.parse(readFileSync(join(project, 'relapse-results', 'proof', 'proof.json'), 'utf8'));
  expect(Object.fromEntries(checks.map(({ id, proofs }) => [id, proofs[0].problem])), all).toEqual({
    'trial/sound': undefined,
    'trial/emptied': expect.stringContaining('asserted nothing'),
    'trial/wrong-reason': expect.stringContaining('for another reason'),
  });
  expect(exitCode).toBe(1);
});
