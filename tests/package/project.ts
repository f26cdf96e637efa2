import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { packagePath } from '../../harness/base/locations.ts';

/** A user's shell has neither this vitest's settings nor the checkout's programs. */
function usersEnvironment(): NodeJS.ProcessEnv {
  const ours = /^(VITEST.*|TEST|NODE_ENV|NODE_PATH|FORCE_COLOR|GITHUB_STEP_SUMMARY|npm_config_local_prefix)$/;
  const path = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.includes('node_modules'));
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !ours.test(name))),
    PATH: path.join(delimiter),
  };
}

/** Resolves to standard output. Any exit code but 0 throws, with all the output. */
async function run(cwd: string, program: string, args: string[]): Promise<string> {
  return (await execa(program, args, { cwd, env: usersEnvironment(), extendEnv: false, stdin: 'ignore' })).stdout;
}

/** The tarball holds the working tree, and the git URL what is committed. */
async function packageSource(folder: string): Promise<string> {
  const from = process.env.RELAPSE_INSTALL_FROM ?? 'tarball';
  if (from === 'git') return `git+${pathToFileURL(packagePath()).href.replace(/\/$/, '')}`;
  if (from !== 'tarball') throw new Error(`RELAPSE_INSTALL_FROM is "${from}"; it must be tarball or git.`);
  const output = await run(packagePath(), 'npm', ['pack', '--silent', '--pack-destination', folder]);
  return join(folder, output.split('\n').at(-1) ?? '');
}

/** A user's project, outside the checkout. */
export class Project {
  private constructor(readonly folder: string) {}

  static async create(): Promise<Project> {
    return new Project(await mkdtemp(join(tmpdir(), 'relapse-user-')));
  }

  async install(): Promise<void> {
    const manifest = await readFile(packagePath('node_modules', 'typescript', 'package.json'), 'utf8');
    const typescript = `typescript@${(JSON.parse(manifest) as { version: string }).version}`;
    await this.write('package.json', JSON.stringify({ private: true, type: 'module' }));
    const flags = ['--save-dev', '--engine-strict', '--prefer-offline', '--no-audit', '--no-fund'];
    await run(this.folder, 'npm', ['install', ...flags, await packageSource(this.folder), typescript]);
  }

  /** Never fetches: a command that is not installed is a failure. */
  npx(...args: string[]): Promise<string> {
    return run(this.folder, 'npx', ['--no', '--', ...args]);
  }

  read(file: string): Promise<string> {
    return readFile(join(this.folder, file), 'utf8');
  }

  async write(file: string, text: string): Promise<void> {
    await mkdir(dirname(join(this.folder, file)), { recursive: true });
    await writeFile(join(this.folder, file), text);
  }

  remove(): Promise<void> {
    return rm(this.folder, { recursive: true, force: true });
  }
}
