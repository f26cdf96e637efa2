import { existsSync, readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { findChecks } from '../../catalogue/catalogue.ts';
import { loadConfig } from '../../catalogue/config.ts';
import { summariseChecks } from '../../catalogue/summaries.ts';
import { inProject, manifests, sample } from '../../catalogue/testing/widget-files.ts';
import { declare } from '../../certification/declaration.ts';
import { relapse, terminal } from '../testing/terminal.ts';

const read = (file: string) => readFileSync(file, 'utf8');
const item =
  '- name: widget\n  install: [op.yaml]\n  deployment: widget/widget-operator\n  sample: widget-sample.yaml\n';
const indented = item.replace(/^(?=.)/gm, '  ');
const other = '- { name: other, deployment: a/b, sample: one.yaml }';

function describeIn(files: Record<string, string>, ...args: string[]) {
  inProject({ 'op.yaml': manifests, 'one.yaml': sample, ...files });
  return relapse('new', ...args, '--operator', 'op.yaml');
}

test('a new project gets a config and the least sample, whose checks are listed', async () => {
  const { output } = await describeIn({});
  expect(read('relapse.config.yaml')).toBe(`operators:\n${indented}`);
  expect(load(read('widget-sample.yaml'))).toEqual({
    apiVersion: 'example.com/v1',
    kind: 'Widget',
    metadata: { name: 'example', namespace: 'widget' },
    spec: { size: 2, colour: 'red', ports: [{ name: 'example' }] },
  });
  for (const words of ['made-up values for spec.ports[0].name', 'example.com/widgets:1', 'npx relapse run widget/'])
    expect(output).toContain(words);
  expect((await relapse('list', 'widget/')).output.match(/^widget\//gm)).toHaveLength(10);
  expect((await relapse('new', '--operator', 'op.yaml')).output).toContain('already describes widget/widget-operator');
});

test('a described operator is in the scope of a certification, and doctor foresees its checks', async () => {
  const { server } = await terminal();
  await describeIn({ 'relapse.config.yaml': 'builtInChecks: false\n' });
  const config = await loadConfig(undefined);
  const { scope } = await declare(await summariseChecks(findChecks(config)), config, { profile: 'full' });
  expect(scope).toEqual({ widget: 'real-operator' });
  const { output } = await relapse('doctor', '--kubeconfig', server.kubeconfig);
  expect(output).toMatch(/Will run \(3\)\s+widget\/comes-to-rest/);
  expect(output).toMatch(/Will be skipped \(7\)\s.*--allow-disruptive/);
}, 30_000);

test('a custom resource in the manifests is the sample, without its status', async () => {
  await describeIn({ 'op.yaml': `${manifests}---\n${sample}spec: { size: 3 }\nstatus: { phase: Ready }\n` }, 'mine');
  expect(load(read('mine-sample.yaml'))).toEqual({
    apiVersion: 'example.com/v1',
    kind: 'Widget',
    metadata: { name: 'one', namespace: 'mine' },
    spec: { size: 3 },
  });
});

test.each([
  ['# café\nfailOn: outage # why', `# café\nfailOn: outage # why\noperators:\n${indented}`.trimEnd()],
  ['---\nfailOn: outage\n---\n', `---\nfailOn: outage\noperators:\n${indented}---\n`],
  ['\uFEFFoperators: [] # none\r\n', `\uFEFFoperators: # none\n${indented}`.replaceAll('\n', '\r\n')],
  [
    `operators:\n# ours\n${other}\n\n# the gate\nfailOn: outage\n`,
    `operators:\n# ours\n${other}\n${item}\n# the gate\nfailOn: outage\n`,
  ],
])('the config %j keeps all that it had', async (before, after) => {
  await describeIn({ 'relapse.config.yaml': before });
  expect(read('relapse.config.yaml')).toBe(after);
});

test('a config in JSON stays JSON, and paths are relative to it', async () => {
  const { output } = await describeIn({ 'ci/c.json': '{"failOn":"outage"}' }, '--config', 'ci/c.json');
  expect(JSON.parse(read('ci/c.json'))).toMatchObject({ failOn: 'outage', operators: [{ install: ['../op.yaml'] }] });
  expect([existsSync('ci/widget-sample.yaml'), output.includes('widget/ --config ci/c.json')]).toEqual([true, true]);
});

test.each([
  ['relapse.config.ts', 'export default {};', '"deployment": "widget/widget-operator"'],
  ['relapse.config.yaml', '{ failOn: outage }', 'deployment: widget/widget-operator'],
])('%s, holding %s, is left alone and the entry printed', async (file, text, printed) => {
  const { output } = await describeIn({ [file]: text });
  expect(read(file)).toBe(text);
  expect(output).toContain(`Add this to ${file}`);
  expect(output).toContain(printed);
});

test.each([
  [{ 'op.yaml': sample }, [], 'op.yaml: there is no Deployment'],
  [{ 'op.yaml': manifests.split('---\n')[1] }, [], 'op.yaml: there is no CustomResourceDefinition'],
  [{ 'widget-sample.yaml': 'mine' }, [], 'widget-sample.yaml already exists'],
  [{}, ['--kind', 'Gadget'], 'the CRDs in op.yaml serve: Widget'],
  [{}, ['jobs'], '"jobs" is the area of other checks'],
])('%j with %j is refused, and no config written', async (files, args, message) => {
  const { code, output } = await describeIn(files as Record<string, string>, ...args);
  expect(output).toContain(message);
  expect([code, existsSync('relapse.config.yaml')]).toEqual([2, false]);
});
