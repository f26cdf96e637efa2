import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { packagePath } from '../base/locations.ts';
import { withScratchFolder } from '../provision/images/image-build.ts';

// Each costs up to a second, which is all the time that these commands have.
test.each([['list'], ['advise', '1.33.1', '1.34.3']])(
  '%s loads neither client-node nor testcontainers',
  async (...args) => {
    const { stderr } = await execa(process.execPath, [packagePath('bin', 'relapse.js'), ...args], {
      env: { NODE_DEBUG: 'esm,module' },
      stdout: 'ignore',
    });
    expect(stderr).toMatch(/node_modules\/commander\//);
    expect(stderr.match(/node_modules\/(@kubernetes\/client-node|testcontainers)\/\S*/)?.[0]).toBeUndefined();
  },
);

test('with no dependencies installed, the command says how to get them', async () => {
  const { exitCode, stderr } = await withScratchFolder(async (folder) => {
    const command = join(folder, 'relapse.mjs');
    await cp(packagePath('bin', 'relapse.js'), command);
    return execa(process.execPath, [command, 'list'], { reject: false });
  });

  expect(stderr).toMatch(/^relapse: Cannot start: Cannot find package 'jiti'.*\nInstall the dependencies: npm ci/);
  expect(exitCode).toBe(3);
});
