import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { failure } from '../../kube/testing/fake-api-server.ts';
import { contentsOf } from '../../kube/testing/fake-control-plane.ts';
import { writeResults } from '../../output/results-file.ts';
import { sampleCheck, sampleResults } from '../../results/testing/samples.ts';
import { relapse, terminal } from '../testing/terminal.ts';

test('a run that may not create its lease leaves no namespace behind', async () => {
  const { server, onFake } = await terminal();
  const forbidden = failure(403, 'Forbidden', 'User "tester" cannot create resource "leases"');
  server.intercept(({ path }) => (path.endsWith('/leases') ? forbidden : undefined));
  expect((await relapse('run', ...onFake)).code).toBe(3);
  expect(contentsOf(server)).toEqual([]);
});

test('--failed keeps the earlier results when the cluster refuses the login', async () => {
  const { server, out, onFake } = await terminal();
  writeResults(out, sampleResults({ checks: [sampleCheck({ id: 'sample/breaks', verdict: 'fail' })] }));
  server.acceptedTokens = [];
  expect((await relapse('run', '--failed', ...onFake)).code).toBe(3);
  expect(existsSync(join(out, 'results.json'))).toBe(true);
});

test("somebody else's results.json does not cost them their other files", async () => {
  const { server, write, onFake } = await terminal();
  write('out/results.json', '{ "of": "another tool" }');
  const theirs = write('out/evidence/audit.txt', 'not ours');
  server.acceptedTokens = [];
  await relapse('run', ...onFake);
  expect(existsSync(theirs)).toBe(true);
});

test("matrix --collect does not file one release's results under another", async () => {
  const { out, sample } = await terminal();
  writeResults(join(out, '1.29.4'), sampleResults());
  expect((await relapse('matrix', '1.29.4', '--collect', ...sample)).code).toBe(3);
});
