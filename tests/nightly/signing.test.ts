// A sealed folder, as the programs that docs/certification.md names see it. These tests need both, and no cluster.
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeEach, expect, test } from 'vitest';
import { sealFolder, verifyFolder } from '../../harness/certification/folder.ts';
import { certify } from '../../harness/certification/rules.ts';
import { writeResults } from '../../harness/output/results-file.ts';
import { sampleDeclaration, sampleResults } from '../../harness/results/testing/samples.ts';

let root: string;
let folder: string;
const at = (path: string) => join(folder, path);

async function seal(runId = 'a-run') {
  const results = sampleResults({ runId });
  writeResults(folder, results);
  await sealFolder(folder, certify(results, sampleDeclaration(results)));
}

beforeEach(async () => {
  root = await mkdtemp(join(tmpdir(), 'relapse-signing-'));
  folder = join(root, 'out');
  await seal();
  return () => rm(root, { recursive: true });
});

test('sha256sum reads the list, awkward names included', async () => {
  for (const name of ['two  spaces', 'back\\nslash', 'new\nline', '*star', 'żółć']) await writeFile(at(name), name);
  await seal();
  const { stdout } = await execa('sha256sum', ['--strict', '-c', 'SHA256SUMS'], { cwd: folder });
  expect(stdout.match(/: OK$/gm)).toHaveLength(7);
  expect((await verifyFolder(folder)).damage).toEqual([]);
});

test('a signed folder verifies, and the signature catches a consistent rewrite', async () => {
  const [key, signers, sums] = [join(root, 'key'), join(root, 'allowed_signers'), at('SHA256SUMS')];
  const keygen = execa({ env: { SSH_AUTH_SOCK: '' } });
  await keygen`ssh-keygen -q -t ed25519 -N ${''} -f ${key}`;
  await writeFile(signers, `release@example.com ${await readFile(`${key}.pub`, 'utf8')}`);
  await keygen`ssh-keygen -Y sign -f ${key} -n file ${sums}`;
  const checkSignature = () =>
    keygen({ inputFile: sums })`ssh-keygen -Y verify -f ${signers} -I release@example.com -n file -s ${sums}.sig`;

  await checkSignature();
  await writeFile(at('SHA256SUMS.asc'), 'a second signature');
  expect((await verifyFolder(folder)).damage).toEqual([]);

  await seal('another-run');
  expect((await verifyFolder(folder)).damage).toEqual([]);
  await expect(checkSignature()).rejects.toThrow('verification failed');
});
