import { expect, test } from 'vitest';
import { adaptKindConfig, readKindConfig, type Circumstances } from './kind-config.ts';
import { packagePath } from './locations.ts';
import { releaseNamed, releases } from './releases.ts';

const original = await readKindConfig(packagePath('kind-config.yaml'));
const adapted = (version: string, more: Partial<Circumstances> = {}) =>
  adaptKindConfig(original, { version, builtFromPackages: false, patchFolder: 'patches', ...more });

const settings = [
  'selinux-warning-controller',
  'SELinuxChangePolicy',
  'short-restart-cap',
  'failCgroupV1',
  'disableDefaultCNI',
  'maxOpenFiles',
];
const settingsIn = (config: object) => settings.filter((setting) => JSON.stringify(config).includes(setting));

test.each([
  ['1.29.4', []],
  ['1.31.4', []],
  ['1.32.2', ['selinux-warning-controller', 'SELinuxChangePolicy', 'short-restart-cap']],
  ['1.33.4', ['selinux-warning-controller', 'short-restart-cap']],
  ['1.34.3', ['selinux-warning-controller', 'short-restart-cap']],
  ['1.35.0', ['selinux-warning-controller', 'short-restart-cap', 'failCgroupV1']],
])('%s gets only the settings that it knows', (version, expected) => {
  expect(settingsIn(adapted(version))).toEqual(expected);
});

test('an image built from packages, and a confined machine, each add their own', () => {
  expect(settingsIn(adapted('1.29.4', { builtFromPackages: true }))).toEqual(['disableDefaultCNI']);
  expect(settingsIn(adapted('1.29.4', { openFilesLimit: 4096 }))).toEqual(['maxOpenFiles']);
});

test('only the worker gets the short restart cap', () => {
  expect(adapted('1.34.3').nodes.map(settingsIn)).toEqual([[], ['short-restart-cap']]);
});

test('adapting to one release leaves the config fit for the next', () => {
  const before = structuredClone(original);
  for (const { version } of releases) adapted(version, { builtFromPackages: true });
  expect(original).toEqual(before);
});

test('a release is found with or without its v, and an unknown one lists those available', () => {
  expect(releaseNamed('v1.32.2')).toBe(releaseNamed('1.32.2'));
  for (const { version } of releases) expect(() => releaseNamed('1.2.3')).toThrow(version);
});
