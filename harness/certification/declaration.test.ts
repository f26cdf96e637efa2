import { appendFileSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../base/locations.ts';
import { findChecks, loadChecks } from '../catalogue/catalogue.ts';
import { loadConfig } from '../catalogue/config.ts';
import { check } from '../check/check.ts';
import { readKindConfig } from '../provision/kind/config.ts';
import { bareMachine } from '../provision/testing/machine.ts';
import { sampleCheck, sampleResults } from '../results/testing/samples.ts';
import { declare, fittedTo } from './declaration.ts';
import { certify, requiredChecks } from './rules.ts';
import { certificationHeadline, skipAdvice, waiverAdvice } from './wording.ts';

const sample = (id: string, subject?: 'operator') =>
  check({ id, subject, rule: 'It holds.', reports: [], seconds: 1 }, async () => {});
const catalogue = [sample('jobs/one'), sample('compliance/one', 'operator')];
const waiver = { check: 'jobs/one', reason: 'Fixed upstream.', owner: 'node team', expires: '2030-01-31' };
const yaml = `# Agreed.\nwaivers:\n  - check: jobs/one # known\n    reason: Fixed upstream.\n    owner: node team\n    expires: 2030-01-31\n`;
const fromWindows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;

test.each([
  ['comments.yaml', yaml],
  ['windows.yaml', fromWindows(yaml)],
  ['windows.json', fromWindows(JSON.stringify({ waivers: [waiver] }, undefined, 2))],
])('waivers beside the config read the same as %s', async (name, text) => {
  const { write } = bareMachine();
  write(name, text);
  const config = await loadConfig(write('config.yaml', `waivers: ${name}\n`));
  expect((await declare(catalogue, config, { profile: 'full' })).waivers).toEqual([waiver]);
});

test("the scope holds an operator's area only if the config names it, and refuses an unknown one", async () => {
  const { write } = bareMachine();
  const scopeWith = async (scope: string) =>
    (await declare(catalogue, await loadConfig(write('config.yaml', `scope: ${scope}\n`)), { profile: 'full' })).scope;
  expect(await scopeWith('{}')).toEqual({ jobs: 'cluster' });
  expect(await scopeWith('{ compliance: real-operator }')).toEqual({ jobs: 'cluster', compliance: 'real-operator' });
  await expect(scopeWith('{ complaince: real-operator }')).rejects.toThrow('The areas are: jobs, compliance.');
});

test.each([
  ['{ jobs/on: { notApplicable: None. } }', 'scope names "jobs/on", which matches no check. Did you mean "jobs/one"?'],
  ['{ job: { notApplicable: None. } }', 'scope names "job". The areas are'],
  ['{ jobs/one: cluster }', 'only an area can require a subject'],
  ['{ jobs: { notApplicable: " " } }', 'must not be blank'],
  ['{ jobs: { notApplicable: REASON } }', 'put your own reason'],
  ['{ jobs: not-applicable }', '{ notApplicable: REASON }'],
])('the scope %s is refused with its file', async (scope, message) => {
  const file = bareMachine().write('config.yaml', `scope: ${scope}\n`);
  const declared = loadConfig(file).then((config) => declare(catalogue, config, { profile: 'full' }));
  await expect(declared).rejects.toThrow(message);
  await expect(declared).rejects.toThrow(file);
});

test('a bug that is declared on no check is refused with its file', async () => {
  const bug = '{ check: jobs/retries-spaced, breaks: it, shows: late, report: "https://bugs.example.com/1" }';
  const file = bareMachine().write('config.yaml', `knownBugs: [${bug}]\n`);
  const config = await loadConfig(file);
  expect(() => findChecks(config)).toThrow(`${file}: knownBugs names "jobs/retries-spaced", which matches no check`);
});

test("in the manual's example, the lines that a rehearsal offers are all that it takes to certify", async () => {
  const { write } = bareMachine();
  const manual = readFileSync(packagePath('docs', 'certification.md'), 'utf8');
  const files = [...manual.matchAll(/```yaml\n# (\S+)\n(.*?)```/gs)].map(([, name, text]) => write(name!, text!));
  const configFile = files.find((file) => file.endsWith('relapse.config.yaml'))!;
  const skipped = /^(node-selector|selinux)\/|capped-as-configured/;
  const buggy = /counted-during-back-off|later-container-fails/;
  async function certified(options: Parameters<typeof declare>[2]) {
    const config = await loadConfig(configFile);
    expect((await readKindConfig(config.kindConfig!)).nodes).toHaveLength(1);
    const declaration = await declare(await loadChecks(findChecks(config)), config, options);
    const checks = requiredChecks(declaration).map((id) =>
      sampleCheck({
        id,
        reports: [`https://bugs.example.com/${id}`],
        verdict: skipped.test(id) ? 'skipped' : buggy.test(id) ? 'known-bug' : 'pass',
      }),
    );
    return certify(sampleResults({ checks }), declaration);
  }
  const filledIn = (advice) =>
    advice.yaml
      .join('\n')
      .replaceAll(/REASON|OWNER/g, 'Ours')
      .replaceAll('YYYY', '2999')
      .replaceAll('MM-DD', '01-01');

  const rehearsal = await certified({ profile: 'quick' });
  appendFileSync(configFile, filledIn(skipAdvice(rehearsal)));
  const certification = await certified({
    profile: 'full',
    waivers: write('waivers.yaml', filledIn(waiverAdvice(rehearsal))),
  });

  expect(certificationHeadline(certification).text).toBe(
    'Certified: Kubernetes v1.34.3 on kind, with 2 known bugs waived and 14 checks not applicable.',
  );
});

test("OpenShift's own checks are not applicable on Kubernetes, and are owed on OpenShift", () => {
  const declared: any = { scope: { openshift: 'cluster' }, builtInChecks: true, notApplicable: [] };
  const exempt = (cluster) => fittedTo(cluster, declared).notApplicable.map(({ name }) => name);

  expect(exempt({ version: 'v1.34.3' })).toEqual(['openshift']);
  expect(exempt({ version: 'v1.33.4', openshift: '4.20.0' })).toEqual([]);
});
