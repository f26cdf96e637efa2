// The whole quick catalogue on builds that cannot be had from packages, such as a current Kubernetes or a MicroShift.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { notedClusters } from '../../harness/provision/own-clusters.ts';
import { relapse, run } from '../nightly/testing/relapse.ts';

const folders = (process.env.RELAPSE_PLATFORMS ?? '').split(delimiter).filter(Boolean);
if (folders.length === 0) {
  throw new Error(
    `Set RELAPSE_PLATFORMS to folders of Kubernetes' or MicroShift's programs, with "${delimiter}" between them.`,
  );
}

test.for(folders)(
  '%s has no failure, leaves no check in doubt and leaves nothing behind',
  async (folder, { onTestFinished }) => {
    const isMicroShift = existsSync(join(folder, 'microshift'));
    const build = [isMicroShift ? '--microshift-binaries' : '--kubernetes-binaries', folder];
    // Kept, so that the run has to clean up after itself.
    onTestFinished(async () => {
      expect((await relapse(['cluster', 'down'])).exitCode).toBe(0);
      expect(notedClusters()).toEqual([]);
    });

    const { exitCode, output, results } = await run([...build, '--keep']);

    const named = (...verdicts: string[]): string[] =>
      results.checks.filter(({ verdict }) => verdicts.includes(verdict)).map(({ id }) => id);
    console.log(output);
    expect({ exitCode, unsound: named('fail', 'inconclusive'), left: results.leftovers }).toEqual({
      exitCode: 0,
      unsound: [],
      left: [],
    });
    expect(named('skipped').filter((id) => /^(selinux|node-selector)\//.test(id))).toEqual([]);
    expect(results.cluster.microshift).toBe(isMicroShift || undefined);
  },
);
