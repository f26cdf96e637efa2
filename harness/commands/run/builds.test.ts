import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { loadConfig } from '../../catalogue/config.ts';
import { writeResults } from '../../output/results-file.ts';
import { shapeOf } from '../../provision/create.ts';
import { readBinaries } from '../../provision/images/binaries.ts';
import { stockImages } from '../../provision/images/images.ts';
import { recipeFingerprint } from '../../provision/images/offline/recipe.ts';
import { clusterPath, keepCluster, notedClusters } from '../../provision/own-clusters.ts';
import { elfHeader, machineWithDocker } from '../../provision/testing/stand-in-engine.ts';
import { sampleCheck, sampleResults } from '../../results/testing/samples.ts';
import { clusterRequest, matchingKeptCluster } from '../../runner/targets.ts';
import { relapse, sampleConfig, terminal } from '../testing/terminal.ts';

const programs = ['kubeadm', 'kubelet', 'kube-proxy', 'kube-apiserver', 'kube-controller-manager', 'kube-scheduler'];

function buildIn({ folder, write }) {
  for (const name of programs) write(`build/${name}`, elfHeader());
  return join(folder, 'build');
}

async function keep(name: string, target: object) {
  const shape = shapeOf(await clusterRequest({ config: await loadConfig(sampleConfig), out: '' }));
  mkdirSync(clusterPath(name), { recursive: true });
  keepCluster({
    name,
    version: '1.34.3',
    engine: 'docker',
    kind: 'kind',
    shape,
    target: { provider: 'kind', images: stockImages, ...target } as any,
  });
}

test.each([
  ['a missing program', ({ folder }) => rmSync(join(folder, 'build/kube-scheduler')), 'lacks kube-scheduler.'],
  ['one for another architecture', ({ write }) => write('build/kubelet', elfHeader(22)), 'kubelet is for s390x'],
  ['a script', ({ write }) => write('build/kubeadm', '#!/bin/sh\n'), 'kubeadm is not a Linux program'],
  [
    'a link to nothing',
    ({ folder }) => (rmSync(join(folder, 'build/kubelet')), symlinkSync('gone', join(folder, 'build/kubelet'))),
    'lacks kubelet.',
  ],
  ['no folder', ({ folder }) => rmSync(join(folder, 'build'), { recursive: true }), 'There is no folder'],
])('a build with %s is refused by name, before any engine is sought', async (_, spoil, message) => {
  const machine = await terminal();
  const build = buildIn(machine);
  spoil(machine);
  expect(await relapse('run', '--kubernetes-binaries', build, ...machine.sample)).toEqual({
    code: 2,
    output: expect.stringContaining(message),
  });
});

test.each([
  [['--node-image', ''], 'cannot be empty'],
  [['--node-image', 'a:1', '--kubernetes', '1.34'], 'cannot be used with'],
  [['--kubernetes-binaries', 'bin', '--context', 'a'], 'cannot be used with'],
  [['--image', 'kind-node=a:1', '--kubernetes', '1.34'], 'Keep one'],
  [['--engine', 'nerdctl'], 'docker, podman'],
])('%j is refused', async (flags, message) => {
  const { sample } = await terminal();
  expect(await relapse('run', ...flags, ...sample)).toEqual({ code: 2, output: expect.stringContaining(message) });
});

test('a kept cluster serves only the build and the engine that it was made with', async () => {
  const machine = machineWithDocker({ holds: '*' });
  const kubernetesBinaries = buildIn(machine);
  await keep('of-binaries', { digests: (await readBinaries(kubernetesBinaries)).digests });
  await keep('of-image', { digests: { image: 'sha256:1d' } });
  const config = await loadConfig(sampleConfig);
  const keptFor = async (flags: object) =>
    (await matchingKeptCluster(machine.invocation, await clusterRequest({ config, out: '', ...flags }), true))?.name;

  expect(await keptFor({ kubernetesBinaries })).toBe('of-binaries');
  expect(await keptFor({ nodeImage: 'acme/node:latest' })).toBe('of-image');
  expect(await keptFor({ config: { ...config, images: { 'kind-node': 'acme/node:latest' } } })).toBe('of-image');
  const kindConfig = machine.write(
    'kind.yaml',
    'kind: Cluster\nnodes: [{ role: control-plane, image: acme/node:1 }]\n',
  );
  expect((await clusterRequest({ config: { ...config, kindConfig }, out: '' })).build).toEqual({
    image: 'acme/node:1',
  });
  await expect(keptFor({})).rejects.toThrow('Several clusters are kept');
  expect(await keptFor({ kubernetes: '1.34.3' })).toBeUndefined();
  expect(await keptFor({ kubernetesBinaries, engine: 'podman' })).toBeUndefined();

  machine.write('build/kubelet', Buffer.concat([elfHeader(), Buffer.from('patched')]));
  vi.stubEnv('IMAGE_ID', 'sha256:2e');
  expect(await keptFor({ kubernetesBinaries })).toBeUndefined();
  expect(await keptFor({ nodeImage: 'acme/node:latest' })).toBeUndefined();
});

test("the results and the certification name a build's digests in every format", async () => {
  const machine = await terminal();
  const { out, server, sample } = machine;
  const build = buildIn(machine);
  const { digests } = await readBinaries(build);
  await keep('own', { digests, nodeImage: 'own:1', access: { kubeconfig: server.kubeconfig } });

  const { output } = await relapse('certify', '--profile', 'quick', '--kubernetes-binaries', build, ...sample);

  const files = ['results.json', 'certification.json', 'summary.md', 'report.html'].map((name) =>
    readFileSync(join(out, name), 'utf8'),
  );
  for (const text of [output, ...files]) expect(text).toContain(digests.kubelet.replace('sha256:', ''));
  expect(files[0]).toContain(`--kubernetes-binaries ${build}`);
  expect((await relapse('verify', out)).code).toBe(1);
});

test("results of a user's build are not carried on, or collected, as those of another", async () => {
  const machine = await terminal();
  const { out, sample } = machine;
  const results = sampleResults({ checks: [sampleCheck({ id: 'sample/breaks', verdict: 'fail' })] });
  Object.assign(results.cluster, { nodeImage: 'acme/node:1', digests: { image: 'sha256:1d' } });
  for (const folder of [out, join(out, 'ours')]) {
    mkdirSync(folder, { recursive: true });
    writeResults(folder, results);
  }

  expect(await relapse('run', '--failed', ...sample)).toEqual({
    code: 2,
    output: expect.stringContaining('Name that build again'),
  });
  for (const candidate of ['1.34.3', 'acme/node:2', buildIn(machine)]) {
    const { code, output } = await relapse('matrix', `ours=${candidate}`, '--collect', ...sample);
    expect([code, output]).toEqual([3, expect.stringContaining('another build: acme/node:1')]);
  }
  expect((await relapse('matrix', 'ours=acme/node:1', '--collect', ...sample)).code).toBe(1);
});

test('an archive that kind cannot load is not kept, nor is the cluster', async () => {
  const { stub, write, folder } = machineWithDocker({ holds: '*' });
  const [workload, helper] = ['workload', 'helper'].map((name) =>
    write(`cache/images/${name}-${recipeFingerprint()}.tar`, ''),
  );
  stub('kind', 'case $* in version) echo v0.31.0 ;; load*helper*) echo content digest not found >&2; exit 1 ;; esac');

  expect(await relapse('run', '--config', sampleConfig, '--out', join(folder, 'out'))).toEqual({
    code: 3,
    output: expect.stringMatching(/could not load the helper image.*content digest not found/s),
  });
  expect([existsSync(workload), existsSync(helper), notedClusters()]).toEqual([true, false, []]);
});

test('doctor says what the engine holds, and pulls nothing', async () => {
  const { calls } = machineWithDocker({ holds: '*busybox*' });
  const { output } = await relapse('doctor', '--image-source', 'auto', '--config', sampleConfig);
  expect(output).toMatch(/Engine: docker\n.*busybox\S+ is in docker\n.*is not in docker; a run tries a pull/);
  expect(calls('pull')).toEqual([]);
});

test('matrix puts folders of results side by side, named and in the order given, beside what it runs', async () => {
  const { folder, out, sample } = await terminal();
  const [monday, tuesday] = (['pass', 'fail'] as const).map((verdict) => {
    const night = join(folder, verdict, 'results');
    mkdirSync(night, { recursive: true });
    writeResults(night, sampleResults({ checks: [sampleCheck({ verdict })] }));
    return night;
  });

  const { code } = await relapse(
    'matrix',
    'acme.test/node:1',
    `monday=${monday}`,
    join(tuesday, 'results.json'),
    '--no-install',
    ...sample,
  );

  const { releases, checks } = JSON.parse(readFileSync(join(out, 'matrix.json'), 'utf8'));
  expect(releases.map(({ release }) => release)).toEqual(['acme.test/node:1', 'monday', 'results']);
  expect(releases[0].problem).toContain('Neither Docker nor Podman');
  expect(checks[0].cells.map(({ verdict }) => verdict)).toEqual([null, 'pass', 'fail']);
  expect(code).toBe(1);
  for (const [args, message] of [
    [[monday, tuesday], 'Two columns would be named "results"'],
    [[folder], 'holds no results.json'],
    [['nightly/tusday'], 'is not a release'],
    [['ours='], 'names no release'],
  ] as const) {
    expect(await relapse('matrix', ...args, ...sample)).toEqual({ code: 2, output: expect.stringContaining(message) });
  }
});
