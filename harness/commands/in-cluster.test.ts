import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { loadContext } from '../kube/auth/kubeconfig.ts';
import { readResults } from '../output/results-file.ts';
import { namedAccess } from '../provision/existing.ts';
import { pod } from './testing/pod.ts';
import { relapse } from './testing/terminal.ts';

test('a run outlasts its token, names the cluster, and says how to run a check again in a pod', async () => {
  const { server, sample, out, token, issueToken } = await pod();
  let rotated = '';
  // By then the worker has the first token too.
  server.intercept(({ watch }) => {
    if (watch) rotated ||= issueToken('second');
    return undefined;
  });

  const { code, output } = await relapse('run', 'sample/breaks', '--in-cluster', ...sample);

  expect(code, output).toBe(1);
  expect(output).toContain(`on ${server.url}, context in-cluster@worker-7`);
  expect(output).toContain('Blocked: Kubernetes v1.34.0 at in-cluster@worker-7');
  expect(server.requests.at(-1)?.headers.authorization).toBe(`Bearer ${rotated}`);
  const results = await readResults(out);
  expect(results).toMatchObject({ leftovers: [], cluster: { provider: 'existing', context: 'in-cluster@worker-7' } });
  expect(results.checks[0].rerun).toMatch(/^relapse run sample\/breaks --in-cluster --config \S+$/);
  for (const secret of [token, rotated]) expect(output + JSON.stringify(results)).not.toContain(secret);
});

test('a run restarts nothing under its own pod, whatever it is allowed', async () => {
  const { out } = await pod();

  await relapse('run', 'kubelet-restart/', '--in-cluster', '--allow-disruptive', '--out', out);

  const { checks } = await readResults(out);
  expect(new Set(checks.map(({ verdict }) => verdict))).toEqual(new Set(['skipped']));
  expect(checks.map(({ reason }) => reason).join()).toContain('only on a cluster that it started');
});

test.each(['clean', 'scan'])('%s goes by the name that the pod gives its cluster', async (command) => {
  await pod();
  vi.stubEnv('RELAPSE_CLUSTER_NAME', 'staging-eu');
  expect((await relapse(command, '--in-cluster')).output).toContain('context staging-eu');
});

test.each([['doctor'], ['certify', '--out', 'unused']])('%s tells of an account that is refused', async (...args) => {
  const { server, folder } = await pod();
  server.acceptedTokens = [];

  const { code, output } = await relapse(
    ...args.map((arg) => arg.replace('unused', join(folder, 'c'))),
    '--in-cluster',
  );

  expect(code, output).toBe(3);
  expect(output).toMatch(/refused the pod's service account.*docs\/rbac\.yaml/);
});

test('a name that no headline could show is refused', async () => {
  await pod();
  vi.stubEnv('RELAPSE_CLUSTER_NAME', '*our* cluster');
  expect(await relapse('clean', '--in-cluster')).toEqual({ code: 2, output: expect.stringContaining('only letters') });
});

test('an IPv6 address is put in brackets', async () => {
  await pod();
  vi.stubEnv('KUBERNETES_SERVICE_HOST', '::1');
  expect(loadContext(namedAccess({ inCluster: true })!).cluster.server).toMatch(/^https:\/\/\[::1\]:\d+$/);
});

test('a pod with no token, and a machine that is no pod, are told what to do', async () => {
  const { account } = await pod();
  rmSync(join(account, 'token'));
  expect(await relapse('clean', '--in-cluster')).toEqual({ code: 2, output: expect.stringContaining('automount') });
  vi.stubEnv('KUBERNETES_SERVICE_HOST', undefined);
  expect(await relapse('clean', '--in-cluster')).toEqual({ code: 2, output: expect.stringContaining('only in a pod') });
});

test.each(['--kubeconfig=a', '--context=a', '--kubernetes=1.34.3', '--node-image=a', '--microshift-binaries=a'])(
  '%s beside it would name a second cluster',
  async (flag) => {
    await pod();
    const refusal = { code: 2, output: expect.stringContaining('cannot be used with') };
    expect(await relapse('run', '--in-cluster', flag)).toEqual(refusal);
  },
);
