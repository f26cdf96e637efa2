import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import which from 'which';
import { secureServer } from '../../kube/testing/fake-cluster.ts';
import { playControlPlane } from '../../kube/testing/fake-control-plane.ts';
import { relapse, spawnRelapse, terminal } from '../testing/terminal.ts';

test('a kubeconfig from a pipe serves the worker too, which runs no plugin of its own, and stays nowhere', async () => {
  const mkfifo = which.sync('mkfifo');
  const server = await secureServer();
  playControlPlane(server);
  const { sample, folder } = await terminal();
  const token = 'piped-canary';
  server.acceptedTokens = [token];
  const script = `echo "Log in for process $PPID" >&2; echo '{"status":{"token":"${token}"}}'`;
  const kubeconfig = server.writeKubeconfig({ user: { exec: { command: '/bin/sh', args: ['-c', script] } } });
  const pipe = join(server.directory, 'pipe');
  execFileSync(mkfifo, [pipe]);

  const { child, ended } = spawnRelapse('run', 'sample/holds', ...sample, '--kubeconfig', pipe);
  await writeFile(pipe, readFileSync(kubeconfig));
  const { code, output } = await ended;

  expect(code, output).toBe(0);
  expect(output.match(/Log in for process \d+/g)).toEqual([`Log in for process ${child.pid}`]);
  expect([output, ...filesLeftIn(folder)].join()).not.toContain(token);
});

test("when the worker's token is refused, the parent logs in again", async () => {
  const server = await secureServer();
  const { sample } = await terminal();
  const script = `if [ -e "$0" ]; then run=2; else run=1; fi; : > "$0"; echo "Login $run for process $PPID" >&2
    echo '{"status":{"token":"issued-'$run'"}}'`;
  const exec = { command: '/bin/sh', args: ['-c', script, join(server.directory, 'runs')] };
  // Only the worker watches.
  server.failNext(401, {
    times: Infinity,
    when: ({ watch, headers }) => watch && headers.authorization!.endsWith('1'),
  });
  playControlPlane(server);

  const kubeconfig = server.writeKubeconfig({ user: { exec } });
  const { code, output } = await relapse('run', 'sample/breaks', ...sample, '--kubeconfig', kubeconfig);

  expect(code, output).toBe(1);
  expect(output.match(/Login \d.*/g)).toEqual([1, 2].map((run) => `Login ${run} for process ${process.pid}`));
});

test("a password in the server's address reaches no output and no file", async () => {
  const { server, sample, folder } = await terminal();
  const cluster = { server: server.url.replace('//', '//ci:address-canary@') };
  const kubeconfig = server.writeKubeconfig({ cluster });

  const { code, output } = await relapse('run', 'sample/breaks', ...sample, '--kubeconfig', kubeconfig);

  expect(code, output).toBe(1);
  expect(output).toContain(server.url);
  expect([output, ...filesLeftIn(folder)].join()).not.toContain('address-canary');
});

function filesLeftIn(folder: string): string[] {
  const left = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /^(out|relapse-)/.test(name) && statSync(join(folder, name)).isFile())
    .map((name) => readFileSync(join(folder, name), 'utf8'));
  expect(left).not.toEqual([]);
  return left;
}
