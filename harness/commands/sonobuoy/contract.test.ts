// Sonobuoy's side of its plugin contract, played here: its variables, its progress port, "done" and the manual format.
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { load } from 'js-yaml';
import { expect, onTestFinished, test, vi } from 'vitest';
import { packagePath } from '../../base/locations.ts';
import { pod } from '../testing/pod.ts';
import { relapse, sampleConfig, spawnRelapse } from '../testing/terminal.ts';

const plugin = load(readFileSync(packagePath('docs', 'in-cluster', 'sonobuoy.yaml'), 'utf8'));

async function startPlugin(...args: string[]) {
  const shared = join((await pod()).folder, 'sonobuoy');
  mkdirSync(shared);
  const updates: unknown[] = [];
  const sidecar = createServer((request, response) => {
    void json(request).then((body) => {
      updates.push({ to: `${request.method} ${request.url}`, ...body });
      response.end();
    });
  });
  await once(sidecar.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => sidecar.close().closeAllConnections());
  vi.stubEnv('SONOBUOY_RESULTS_DIR', shared);
  vi.stubEnv('SONOBUOY_PROGRESS_PORT', String(sidecar.address().port));

  const { command } = plugin.spec;
  const started = spawnRelapse(...command.slice(1), ...plugin.spec.args, '--config', sampleConfig, ...args);
  async function collected() {
    const { code, output } = await started.ended;
    const handed = readFileSync(join(shared, 'done'), 'utf8');
    const files = readdirSync(handed, { recursive: true, encoding: 'utf8' });
    const named = files.filter((file) => plugin['sonobuoy-config']['result-files'].includes(basename(file)));
    expect(named, output).toHaveLength(1);
    const { status, items } = load(readFileSync(join(handed, named[0]), 'utf8'));
    return { code, files, status, items, statuses: Object.fromEntries(items.map((one) => [one.name, one.status])) };
  }
  return { ...started, updates, collected, isDone: () => existsSync(join(shared, 'done')) };
}

test('a run that fails is handed over whole, with its progress', async () => {
  const { collected, updates } = await startPlugin();

  const { code, files, status, statuses } = await collected();

  expect(plugin['sonobuoy-config']).toMatchObject({ driver: 'Job', 'result-format': 'manual' });
  expect([code, status]).toEqual([1, 'failed']);
  expect(statuses).toMatchObject({ 'sample/breaks': 'failed', 'sample/holds': 'passed' });
  expect(files).toContain('relapse-results/report.html');
  expect(files).toContain('relapse-results/evidence/sample/breaks/manifests.yaml');
  expect(updates.at(-1)).toMatchObject({ to: 'POST /progress', total: 2, completed: 1, failures: ['sample/breaks'] });
});

test('a run that passes has no other status', async () => {
  const { code, status, statuses } = await (await startPlugin('sample/holds')).collected();
  expect([code, status, ...Object.values(statuses)]).toEqual([0, 'passed', 'passed', 'passed']);
});

test('a run that cannot start is a failure with its cause, and keeps nobody waiting', async () => {
  const { code, status, items } = await (await startPlugin('--slwo')).collected();
  expect([code, status]).toEqual([2, 'failed']);
  expect(items).toMatchObject([{ status: 'failed', details: { error: expect.stringContaining('--slwo') } }]);
});

test('a pod that is stopped half-way cleans up, and hands over what it has', async () => {
  const { child, collected, updates, isDone, output } = await startPlugin('--slow', 'sample/lingers');
  await expect.poll(() => updates, { timeout: 50_000 }).not.toEqual([]);
  expect(isDone()).toBe(false);

  child.kill('SIGTERM');

  expect(await collected()).toMatchObject({ code: 143, status: 'failed', statuses: { 'sample/lingers': 'unknown' } });
  expect(output()).toContain('✓ Clean up');
});

test('outside Sonobuoy it runs nothing', async () => {
  await pod();
  vi.stubEnv('SONOBUOY_RESULTS_DIR', undefined);
  expect(await relapse('sonobuoy')).toEqual({ code: 2, output: expect.stringContaining('no Sonobuoy pod') });
});
