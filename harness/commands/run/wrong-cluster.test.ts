import { expect, test, vi } from 'vitest';
import { Lease, Namespace } from '../../kube/kinds.ts';
import { runLabel } from '../../kube/labels.ts';
import { relapse, terminal } from '../testing/terminal.ts';

test('flags that npm kept for itself stop the command', async () => {
  const { onFake } = await terminal();
  vi.stubEnv('npm_command', 'start');
  vi.stubEnv('npm_lifecycle_event', 'start');
  vi.stubEnv('npm_config_allow_disruptive', 'true');
  vi.stubEnv('npm_config_install', '');
  vi.stubEnv('npm_config_registry', 'http://127.0.0.1:1');
  expect(await relapse('run', 'holds', ...onFake)).toEqual({
    code: 2,
    output: expect.stringMatching(/npm kept --allow-disruptive, --no-install for itself.*npm run start -- /),
  });
});

test('a run that passes over KUBECONFIG says which flag would use it', async () => {
  const { sample, server } = await terminal();
  vi.stubEnv('KUBECONFIG', server.kubeconfig);
  const { output } = await relapse('run', 'holds', '--no-install', ...sample);
  expect(output).toMatch(/KUBECONFIG is not used.*--context/);
});

test('a run names the dead runs that left something, and not the live ones', async () => {
  const { onFake, server } = await terminal();
  for (const [runId, time] of Object.entries({ dead: '2020-01-01T00:00:00Z', live: '2999-01-01T00:00:00Z' })) {
    const namespace = `relapse-${runId}`;
    server.store.put({ ...Namespace, metadata: { name: namespace, labels: { [runLabel]: runId } } });
    server.store.put({
      ...Lease,
      metadata: { name: 'run', namespace, creationTimestamp: '2020-01-01T00:00:00Z', managedFields: [{ time }] },
    });
  }
  const { output } = await relapse('run', 'holds', ...onFake);
  expect(output.match(/Run \w+ ended without cleaning up.*/g)).toEqual([
    expect.stringMatching(/^Run dead .*npx relapse clean --kubeconfig /),
  ]);
});
