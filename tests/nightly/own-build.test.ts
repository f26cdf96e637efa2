import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { condaPrefix } from '../../harness/provision/conda.ts';
import { ensureEngine } from '../../harness/provision/engine/choice.ts';
import { invocation, relapse, run } from './testing/relapse.ts';

beforeAll(() => relapse(['cluster', 'down']));

// Its inconclusive checks wait for a controller that never speaks, and need not wait long.
const pace = ['--timeout-scale', '0.5'];

test("a folder of 1.32.2's programs, and the image built from it, give the verdicts of that release", async () => {
  const prefix = await condaPrefix(invocation, ['kubernetes-server=1.32.2', 'kubernetes-client=1.32.2']);
  const engine = await ensureEngine(invocation);

  const release = await run(['--kubernetes', '1.32.2', ...pace]);
  const binaries = await run(['--kubernetes-binaries', join(prefix, 'bin'), ...pace]);
  expect(binaries.verdicts, binaries.output).toEqual(release.verdicts);
  await engine.run(['tag', binaries.results.cluster.nodeImage, 'acme/node:candidate']);
  onTestFinished(() => engine.run(['rmi', 'acme/node:candidate']).then(() => undefined));
  const image = await run(['--node-image', 'acme/node:candidate', ...pace]);

  expect(image.verdicts, image.output).toEqual(release.verdicts);
  expect(new Set(Object.values(release.verdicts))).toEqual(new Set(['pass', 'known-bug', 'inconclusive', 'skipped']));
  expect(binaries.results.cluster).toMatchObject({
    version: 'v1.32.2',
    digests: { kubelet: expect.stringMatching(/^sha256:/) },
  });
  expect(image.results.cluster).toMatchObject({
    nodeImage: expect.stringContaining('acme/node:candidate'),
    digests: { image: await engine.imageId('acme/node:candidate') },
  });
}, 2_400_000);
