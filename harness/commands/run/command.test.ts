import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { loadConfig } from '../../catalogue/config.ts';
import { selfSigned } from '../../kube/testing/certificates.ts';
import { fakeServer } from '../../kube/testing/fake-cluster.ts';
import { contentsOf, playControlPlane } from '../../kube/testing/fake-control-plane.ts';
import { readResults, writeResults } from '../../output/results-file.ts';
import { shapeOf } from '../../provision/create.ts';
import { stockImages } from '../../provision/images/images.ts';
import { clusterPath, keepCluster } from '../../provision/own-clusters.ts';
import { sampleCheck, sampleResults } from '../../results/testing/samples.ts';
import { clusterRequest } from '../../runner/targets.ts';
import type { Matrix } from '../matrix/table.ts';
import { identityOf, relapse, sampleConfig, spawnRelapse, terminal } from '../testing/terminal.ts';

const patiently = { timeout: 45_000, interval: 50 };

async function outcomeIn(out: string) {
  const { ended, checks } = await readResults(out);
  return { ended, verdicts: Object.fromEntries(checks.map(({ id, verdict }) => [id, verdict])) };
}

test('with no flag, KUBECONFIG gets no request, and a missing engine gives the command that installs one', async () => {
  const { server, sample } = await terminal();
  vi.stubEnv('KUBECONFIG', server.kubeconfig);
  const { code, output } = await relapse('run', '--no-install', ...sample);
  expect(output).toMatch(/Neither Docker nor Podman answers\..* run: .*install .*podman/);
  expect(code).toBe(3);
  expect(server.requests).toEqual([]);
});

test('--failed reruns only a failure, exits 1, leaves the cluster as it was, and shows no token or Secret', async () => {
  const tls = selfSigned('cluster');
  const server = await fakeServer({ tls });
  playControlPlane(server);
  const { out, sample } = await terminal();
  const [token, secret] = ['canary-token-value', 'canary-secret-value'];
  server.acceptedTokens = [token];
  const kubeconfig = server.writeKubeconfig({
    cluster: { 'certificate-authority-data': btoa(tls.cert) },
    user: { token },
  });
  const earlier = [sampleCheck({ id: 'sample/holds' }), sampleCheck({ id: 'sample/breaks', verdict: 'inconclusive' })];
  writeResults(out, sampleResults({ checks: earlier, cluster: identityOf(server) }));

  const { code, output } = await relapse('run', '--failed', ...sample, '--kubeconfig', kubeconfig);

  expect(await outcomeIn(out)).toEqual({ ended: 'finished', verdicts: { 'sample/breaks': 'fail' } });
  expect(code).toBe(1);
  expect(contentsOf(server)).toEqual([]);
  const files = readdirSync(out, { recursive: true, encoding: 'utf8' }).filter((name) =>
    statSync(join(out, name)).isFile(),
  );
  expect(files).toEqual(expect.arrayContaining(['junit.xml', 'report.html', 'evidence/sample/breaks/manifests.yaml']));
  expect(output).toContain('[redacted]');
  expect(JSON.stringify(server.store.history)).toContain(secret);
  for (const text of [output, ...files.map((name) => readFileSync(join(out, name), 'utf8'))]) {
    for (const canary of [token, secret, btoa(token), btoa(secret)]) expect(text).not.toContain(canary);
  }
});

test('matrix keeps the other column when a release cannot start', async () => {
  const { server, out, sample } = await terminal();
  const shape = shapeOf(await clusterRequest({ config: await loadConfig(sampleConfig), out }));
  const target = { provider: 'kind' as const, access: { kubeconfig: server.kubeconfig }, images: stockImages };
  mkdirSync(clusterPath('kept'), { recursive: true });
  keepCluster({ name: 'kept', version: '1.34.0', engine: 'podman', kind: 'kind', shape, target });

  const { code } = await relapse('matrix', '1.29.4', '1.34.0', '--no-install', '--filter', 'holds', ...sample);

  const { releases, checks } = JSON.parse(readFileSync(join(out, 'matrix.json'), 'utf8')) as Matrix;
  expect(releases[0]?.problem).toContain('Neither Docker nor Podman');
  expect(checks[0]?.cells.map(({ verdict }) => verdict)).toEqual([null, 'pass']);
  expect(code).toBe(3);
  expect((await relapse('matrix', '1.34.0', '--collect', ...sample)).code).toBe(0);
});

describe('a signal', () => {
  /** A run with one check finished and another waiting. */
  async function halfWay() {
    const { server, out, onFake } = await terminal();
    const run = spawnRelapse('run', 'holds', 'lingers', '--slow', ...onFake);
    await vi.waitFor(async () => expect((await readResults(out)).checks, run.output()).toHaveLength(1), patiently);
    return { ...run, server, out };
  }

  test('SIGINT cleans up, keeps the results so far and exits 130', async () => {
    const { child, ended, server, out } = await halfWay();
    child.kill('SIGINT');
    expect((await ended).code).toBe(130);
    expect(await outcomeIn(out)).toEqual({ ended: 'interrupted', verdicts: { 'sample/holds': 'pass' } });
    expect(contentsOf(server)).toEqual([]);
  });

  test('SIGKILL leaves finished results on disk, and no worker behind', async () => {
    const { child, ended, server, out } = await halfWay();
    await vi.waitFor(() => expect(server.openWatches).toBeGreaterThan(0), patiently);
    child.kill('SIGKILL');
    await ended;
    expect(await outcomeIn(out)).toEqual({ ended: 'running', verdicts: { 'sample/holds': 'pass' } });
    await vi.waitFor(() => expect(server.openWatches).toBe(0), patiently);
  });

  test('SIGTERM starts the clean-up, and a second exits 143 without waiting for it', async () => {
    const { server, onFake } = await terminal();
    server.intercept(({ query }) => (query.get('labelSelector')?.includes('ledger') ? 'stall' : undefined));
    const { child, ended, output } = spawnRelapse('run', 'lingers', '--slow', ...onFake);
    await vi.waitFor(() => expect(contentsOf(server), output()).toContain('Lease/run'), patiently);
    child.kill('SIGTERM');
    await vi.waitFor(() => expect(output()).toContain('SIGTERM: cleaning up'), patiently);
    // Any sooner, and it would be taken for an echo of the first.
    await sleep(300);
    expect(child.exitCode).toBeNull();
    const signalled = performance.now();
    child.kill('SIGTERM');
    expect((await ended).code).toBe(143);
    expect(performance.now() - signalled).toBeLessThan(5000);
  });
});
