import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../base/locations.ts';
import { adaptKindConfig, type Circumstances } from '../provision/kind/adapted-config.ts';
import { readKindConfig } from '../provision/kind/config.ts';
import { workerKubeletFields } from '../provision/kind/settings.ts';
import { releases } from '../provision/releases.ts';
import { bareMachine } from '../provision/testing/machine.ts';
import { loadConfig } from './config.ts';
import { kindSettingsOf } from './kind-settings.ts';

const original = await readKindConfig(packagePath('kind-config.yaml'));
const noConfig = await loadConfig(undefined);
const builtIn = await kindSettingsOf(noConfig);
const adapted = (version: string, more: Partial<Circumstances> = {}, config = original) =>
  adaptKindConfig(config, {
    version,
    settings: builtIn,
    usersOwnConfig: false,
    builtFromPackages: false,
    patchFolder: 'patches',
    ...more,
  });

const settings = [
  'selinux-warning-controller',
  'SELinuxChangePolicy',
  'KubeletCrashLoopBackOffMax',
  'failCgroupV1',
  'disableDefaultCNI',
  'maxOpenFiles',
];
const settingsIn = (...parts: unknown[]) => settings.filter((setting) => JSON.stringify(parts).includes(setting));
const patched = ({ nodes }) => nodes.map((node) => JSON.stringify(node).includes('worker-kubelet'));

test.each([
  ['1.29.4', []],
  ['1.31.4', []],
  ['1.32.2', ['selinux-warning-controller', 'SELinuxChangePolicy', 'KubeletCrashLoopBackOffMax']],
  ['1.33.4', ['selinux-warning-controller', 'KubeletCrashLoopBackOffMax']],
  ['1.34.3', ['selinux-warning-controller', 'KubeletCrashLoopBackOffMax']],
  ['1.35.0', ['selinux-warning-controller', 'KubeletCrashLoopBackOffMax', 'failCgroupV1']],
])('%s gets only the settings that it knows', (version, expected) => {
  expect(settingsIn(adapted(version), workerKubeletFields({ settings: builtIn, version }))).toEqual(expected);
});

test('an image built from packages, and a confined machine, each add their own', () => {
  expect(settingsIn(adapted('1.29.4', { builtFromPackages: true }))).toEqual(['disableDefaultCNI']);
  expect(settingsIn(adapted('1.29.4', { openFilesLimit: 4096 }))).toEqual(['maxOpenFiles']);
});

test('only the worker gets the short restart cap', () => {
  expect(patched(adapted('1.34.3'))).toEqual([false, true, false]);
  expect(workerKubeletFields({ settings: builtIn, version: '1.34.3' })).toMatchObject({
    crashLoopBackOff: { maxContainerRestartPeriod: '12s' },
  });
});

test('adapting to one release leaves the config fit for the next', () => {
  const before = structuredClone(original);
  for (const { version } of releases) adapted(version, { builtFromPackages: true });
  expect(original).toEqual(before);
});

test('kind-config.yaml by itself has the plugins and controllers that the built-in checks ask for', () => {
  expect(adapted('1.34.3').kubeadmConfigPatches).toEqual(original.kubeadmConfigPatches);
});

test("a user's own kind config keeps its plugins and controllers, and its gates win", () => {
  const own = { ...original, kubeadmConfigPatches: [], featureGates: { SELinuxChangePolicy: false } };
  const config = adapted('1.32.2', { usersOwnConfig: true }, own);
  expect(config).toMatchObject({ kubeadmConfigPatches: [], featureGates: { SELinuxChangePolicy: false } });
  expect(patched(config)).toEqual([false, true, false]);
});

test("an API version is turned on only where a need asks, beside a user's own", () => {
  const asked = { settings: [{ releases: '1.36.x', runtimeConfig: { 'example.com/v1beta1': 'true' } }] };
  const own = { ...original, runtimeConfig: { 'api/alpha': 'false' } };
  expect(adapted('1.35.2', asked)).not.toHaveProperty('runtimeConfig');
  expect(adapted('1.36.2', asked, own).runtimeConfig).toEqual({ 'example.com/v1beta1': 'true', 'api/alpha': 'false' });
});

test("a user's need adds to the built-in ones, even beside a check that does not load", async () => {
  const suites = join(bareMachine().folder, 'suites');
  mkdirSync(join(suites, 'own'), { recursive: true });
  const needs = `[{ name: 'it', find() {}, onKind: [{ admissionPlugins: ['AlwaysPullImages'] }] }]`;
  writeFileSync(join(suites, 'own', 'broken.check.ts'), 'export default {};');
  writeFileSync(
    join(suites, 'own', 'sound.check.ts'),
    `export default { id: 'own/sound', rule: 'It holds.', reports: [], seconds: 1, needs: ${needs}, body() {} };`,
  );

  const settings = await kindSettingsOf({ ...noConfig, builtInChecks: false, folders: [{ suites, fixtures: suites }] });

  expect(adapted('1.34.3', { settings }).kubeadmConfigPatches.at(-1)).toContain(
    'enable-admission-plugins: NodeRestriction,PodNodeSelector,AlwaysPullImages',
  );
});
