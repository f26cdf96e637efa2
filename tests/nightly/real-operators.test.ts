// The path for real operators, tried with their real CRDs and our reference programs deployed apart from the run.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { load } from 'js-yaml';
import { packagePath } from '../../harness/base/locations.ts';
import { programConfigMap } from '../../harness/check/programs.ts';
import { fitToCluster, readFixture } from '../../harness/sandbox/fixtures.ts';
import { keptCluster, type KeptCluster } from './testing/kept-cluster.ts';
import { relapse, run, startRun } from './testing/relapse.ts';

const namespace = 'somewhere-else';
const crdFiles = ['compliancesuites', 'compliancescans', 'hyperconvergeds', 'ssps'];
const [changes, reverts] = ['tls-profile/changes-apply-without-restart', 'tls-profile/hco-reverts-edit-of-ssp'];
let cluster: KeptCluster;

function realCrd(name: string) {
  if (!process.env.RELAPSE_REAL_CRDS)
    throw new Error('Set RELAPSE_REAL_CRDS to the folder of the real CRDs: see docs/ci.md.');
  return load(readFileSync(join(process.env.RELAPSE_REAL_CRDS, `${name}.yaml`), 'utf8'));
}

const kubectl = (...args: string[]) => cluster.kubectl(['--namespace', namespace, ...args]);
const create = (...items: object[]) =>
  cluster.kubectl(
    ['--namespace', namespace, 'create', '--filename=-'],
    JSON.stringify({ apiVersion: 'v1', kind: 'List', items }),
  );
const sspProfile = () => kubectl('get', 'ssp', '--output=jsonpath={.items[0].spec.tlsSecurityProfile.type}');

async function deploy(program: string) {
  const path = packagePath('fixtures', 'operators', program);
  const manifests = [await programConfigMap(pathToFileURL(`${path}.ts`)), ...(await readFixture(`${path}.yaml`))];
  await create(...manifests.map((manifest) => fitToCluster(manifest, cluster.target, false)));
  await kubectl('rollout', 'status', `deployment/${program}`);
}

async function undeploy(program: string) {
  await kubectl(
    'delete',
    '--cascade=foreground',
    ...['deployment', 'configmap', 'sa', 'role', 'rolebinding'].map((kind) => `${kind}/${program}`),
  );
}

async function restartSspWith(bug: string) {
  await kubectl('delete', 'configmap', 'reference-operator-bug', '--ignore-not-found');
  await kubectl('create', 'configmap', 'reference-operator-bug', `--from-literal=bug=${bug}`);
  await kubectl('delete', 'pod', '--selector', 'control-plane=ssp-operator');
  await kubectl('wait', 'pod', '--selector', 'control-plane=ssp-operator', '--for=condition=Ready');
}

async function createHco(version: string, spec: object) {
  await create({
    apiVersion: `hco.kubevirt.io/${version}`,
    kind: 'HyperConverged',
    metadata: { name: 'kubevirt-hyperconverged' },
    spec,
  });
}

beforeAll(async () => {
  cluster = await keptCluster();
  await kubectl('create', 'namespace', namespace);
  await create(...crdFiles.map(realCrd));
  await kubectl('wait', 'crds', '--all', '--for=condition=Established');
});

afterAll(async () => {
  await kubectl('delete', 'crds', ...crdFiles.map((name) => realCrd(name).metadata.name));
  await kubectl('delete', 'namespace', namespace);
});

test('CRDs with no live operator are no pass, and ours are not put over them', async () => {
  const { results, exitCode } = await run([
    'compliance/',
    'tls-profile/',
    '--reference-operators',
    '--allow-disruptive',
    ...cluster.asExisting,
  ]);

  expect(exitCode).toBe(3);
  expect(results.checks.map(({ verdict, reason }) => `${verdict}: ${reason}`)).toEqual(
    Array(7).fill(expect.stringMatching(/^skipped: .* is installed, but no .* is running/)),
  );
});

test('the fixtures pass strict validation against the real CRDs', async () => {
  for (const file of ['compliance/suite.yaml', 'tls-profile/hyperconverged.yaml']) {
    const text = readFileSync(packagePath('fixtures', file), 'utf8');
    expect(await cluster.kubectl(['create', '--dry-run=server', '--validate=strict', '--filename=-'], text)).toContain(
      'created',
    );
  }
});

test('installed operators are judged and named, changed only with leave, and left as they were', async () => {
  await createHco('v1beta1', { tlsSecurityProfile: { type: 'Old', old: {} } });
  await Promise.all(['compliance-operator', 'hco-operator', 'ssp-operator'].map(deploy));
  await expect.poll(sspProfile, { timeout: 30_000 }).toBe('Old');
  await cluster.untilQuiet();
  const before = await cluster.listing();

  const [gentle, bold] = await Promise.all([
    run(['compliance/', changes, ...cluster.asExisting]),
    run([changes, reverts, '--allow-disruptive', ...cluster.asExisting]),
  ]);

  expect(gentle.checks[changes]).toMatchObject({ verdict: 'skipped', remedy: 'Pass --allow-disruptive.' });
  const outcomes = [...gentle.results.checks.slice(0, 3), ...bold.results.checks].map((one) => [
    one.verdict,
    one.subjectKind,
    one.subject,
  ]);
  expect(outcomes, gentle.output + bold.output).toEqual([
    ...Array(3).fill(['pass', 'real-operator', 'Compliance Operator 0.0.0-reference']),
    ...Array(2).fill(['pass', 'real-operator', 'HCO 0.0.0-reference, SSP 0.0.0-reference']),
  ]);
  expect(await cluster.listing()).toEqual(before);
});

test("a second run may not change the same operator, and clean restores a killed run's change", async () => {
  const flags = [changes, '--allow-disruptive', ...cluster.asExisting];
  // An SSP that does not follow keeps the run waiting, with the profile changed.
  await restartSspWith('ssp-ignores-change');
  const before = await cluster.listing();
  const first = startRun(flags);
  await kubectl('wait', 'ssp', '--all', '--timeout=60s', '--for=jsonpath={.spec.tlsSecurityProfile.type}=Modern');
  first.child.kill('SIGKILL');
  const { results } = await first.ended();

  const second = await run(flags);
  const cleaned = await relapse(['clean', '--kubeconfig', cluster.target.access.kubeconfig]);

  expect(second.checks[changes]).toMatchObject({
    verdict: 'inconclusive',
    reason: expect.stringContaining(`held by run ${results.runId}`),
  });
  expect(cleaned.exitCode, cleaned.all).toBe(0);
  expect(await cluster.listing()).toEqual(before);
});

test('a restore that the operator loses is a leftover with its remedy, and clean sees it done', async () => {
  await restartSspWith('ssp-loses-change-after-restart');

  const { exitCode, output, results } = await run([changes, '--allow-disruptive', ...cluster.asExisting]);

  expect([exitCode, results.checks[0].verdict, await sspProfile()], output).toEqual([1, 'fail', 'Old']);
  expect(output).toContain('no VirtualMachine can be written');
  expect(results.leftovers[0]).toMatch(
    /SSP.* is not restored: .*"TLS 1.2 refused" where it gave "TLS 1.2 accepted".*delete pod --selector/,
  );

  await restartSspWith('');
  const cleaned = await relapse(['clean', '--kubeconfig', cluster.target.access.kubeconfig]);
  expect(cleaned.exitCode, cleaned.all).toBe(0);
});

test('HCO v1 keeps its profile elsewhere, and is judged all the same', async () => {
  await undeploy('hco-operator');
  const crd = realCrd('hyperconvergeds-v1.18.1-two-versions');
  // The real operator converts between the two versions by webhook. Without that, only the stored one is whole.
  for (const version of crd.spec.versions) version.storage = version.name === 'v1';
  await kubectl('delete', 'crd', crd.metadata.name);
  await create(crd);
  await kubectl('wait', 'crds', '--all', '--for=condition=Established');
  await cluster.onNode(cluster.nodes[0], ['sh', '-c', 'rm -rf ~/.kube/cache']);
  await createHco('v1', {});
  await deploy('hco-operator');

  const { verdicts, output } = await run([reverts, '--allow-disruptive', ...cluster.asExisting]);

  expect(verdicts, output).toEqual({ [reverts]: 'pass' });
  expect(
    await kubectl(
      'get',
      'hyperconvergeds.v1.hco.kubevirt.io',
      '--output=jsonpath={.items[0].spec.security.tlsSecurityProfile}',
    ),
  ).toBe('');
});

test('SSP installed without HCO is changed directly', async () => {
  await undeploy('hco-operator');
  await kubectl('delete', 'hyperconvergeds', '--all');

  const { checks, output } = await run(['tls-profile/', '--allow-disruptive', ...cluster.asExisting]);

  expect(checks[changes], output).toMatchObject({ verdict: 'pass', subject: 'SSP 0.0.0-reference' });
  expect(checks[reverts].verdict).toBe('skipped');
});

test('a profile that already refuses TLS 1.2 is not weakened', async () => {
  const patch = [{ op: 'add', path: '/spec/tlsSecurityProfile', value: { type: 'Modern', modern: {} } }];
  await kubectl('patch', 'ssp', 'ssp-kubevirt-hyperconverged', '--type=json', '--patch', JSON.stringify(patch));
  const generation = () => kubectl('get', 'ssp', '--output=jsonpath={.items[0].metadata.generation}');
  const before = await generation();

  const { checks, output } = await run([changes, '--allow-disruptive', ...cluster.asExisting]);

  expect(checks[changes], output).toMatchObject({ verdict: 'skipped', reason: expect.stringContaining('weaken') });
  expect(await generation()).toBe(before);
});
