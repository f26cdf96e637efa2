import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { bareMachine, onLinux } from '../testing/machine.ts';
import { answeringEngine, askedEngine, ensureEngine } from './choice.ts';

const docker = (rest: string) => `[ "$1" = -v ] && echo Docker version 28.2.2 && exit; ${rest}`;
const failing = (complaint: string) => `echo '${complaint}' >&2; exit 1`;
const stopped = 'Cannot connect to the Docker daemon at unix:///var/run/docker.sock. Is the docker daemon running?';

function machineWith(programs: Record<string, string>) {
  const machine = bareMachine();
  for (const [name, script] of Object.entries(programs)) machine.stub(name, script);
  machine.stub('apt-get', `: > '${machine.folder}/installed'`);
  return { ...machine, installed: () => existsSync(join(machine.folder, 'installed')) };
}

test.each([
  ['docker', { docker: docker('exit 0') }],
  ['docker', { docker: docker('exit 0'), podman: failing('cannot find newuidmap') }],
  ['podman', { docker: docker(failing(stopped)), podman: 'exit 0' }],
])('the engine is the one that answers: %s', async (name, programs) => {
  const { invocation } = machineWith(programs);
  expect(await answeringEngine(invocation)).toMatchObject({ name, env: { KIND_EXPERIMENTAL_PROVIDER: name } });
});

test.each(['docker', 'podman'] as const)('where both answer, %s is used when asked for', async (name) => {
  const { invocation } = machineWith({ docker: docker('exit 0'), podman: 'exit 0' });
  expect((await answeringEngine(invocation, name)).name).toBe(name);
});

test("--engine outranks kind's variable, and a provider that we cannot drive is ignored aloud", async () => {
  const { invocation, said } = machineWith({ podman: 'exit 0' });
  expect(askedEngine(undefined)).toBeUndefined();
  vi.stubEnv('KIND_EXPERIMENTAL_PROVIDER', 'podman');
  expect([askedEngine(undefined), askedEngine('docker')]).toEqual(['podman', 'docker']);
  vi.stubEnv('KIND_EXPERIMENTAL_PROVIDER', 'nerdctl');
  expect((await answeringEngine(invocation, askedEngine(undefined))).name).toBe('podman');
  expect(said).toEqual([expect.stringContaining('"nerdctl", and is ignored')]);
});

test.each(['podman version 4.3.1', 'docker version 5.2.0'])('a docker that says "%s" is Podman', async (version) => {
  const { invocation, said } = machineWith({ docker: `echo ${version}`, podman: 'exit 0' });
  expect((await answeringEngine(invocation)).name).toBe('podman');
  expect((await answeringEngine(invocation, 'docker')).name).toBe('podman');
  expect(said).toEqual([expect.stringContaining('docker is Podman')]);
});

test.each([
  ['a stopped Docker', { docker: docker(failing(stopped)), dockerd: '' }, /daemon running\?\nStart /],
  ['one whose daemon is in sbin', { docker: docker(failing(stopped)), '../sbin/dockerd': '' }, /running\?\nStart /],
  [
    'one of another context',
    { docker: docker(`[ "$1" = context ] && echo colima && exit; ${failing('no socket')}`) },
    /no socket\nStart /,
  ],
  ['one that denies us', { docker: docker(failing('permission denied')) }, /permission denied\n.*usermod -aG docker/],
  ['a broken Podman', { podman: failing('cannot find newuidmap') }, /podman does not answer: cannot find newuidmap/],
  ['a docker that is neither', { docker: 'echo nerdctl version 2.0.0' }, /is not Docker.*nerdctl version/],
])('%s is quoted with the remedy, and no engine is installed beside it', async (_, programs, message) => {
  const { invocation, installed } = machineWith(programs);
  await expect(ensureEngine({ ...invocation, install: true })).rejects.toThrow(message);
  expect(installed()).toBe(false);
});

test('an engine that was asked for is never swapped for the other', async () => {
  const { invocation } = machineWith({ docker: docker(failing(stopped)), podman: 'exit 0' });
  await expect(ensureEngine(invocation, 'docker')).rejects.toThrow(stopped);
});

test('a lone client gets Podman, or under --no-install the command', async () => {
  onLinux();
  const { invocation, installed } = machineWith({ docker: docker(failing(stopped)) });
  expect(await answeringEngine(invocation)).toBeUndefined();
  await expect(ensureEngine(invocation)).rejects.toThrow(/Neither Docker nor Podman answers\..*install .*podman/);
  expect(installed()).toBe(false);
});
