import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { packagePath } from '../../harness/base/locations.ts';
import { keptCluster, type KeptCluster } from './testing/kept-cluster.ts';
import { run, scratchFolder } from './testing/relapse.ts';

let cluster: KeptCluster;
beforeAll(async () => void (cluster = await keptCluster()));
afterAll(() => cluster.untilQuiet());

/** Each judges a scene of two ConfigMaps, one red and one blue, and is wrong about it. */
const mistakes = {
  'one-of-two': ['await never(all(ConfigMap, ours), [blue], { control });', 'in another shape'],
  'all-gone': [
    'await first.delete(); await second.delete(); await never(all(ConfigMap, ours), gone, { control });',
    'a collection is never gone',
  ],
  'shared-window': [
    `setTimeout(() => void first.patch(blue).catch(() => undefined), 5000).unref();
     const window = { within: 10_000, control };
     await stays(first, red, window);`,
    'stays does not read the option "within"',
  ],
  'caught-expect': ['try { expect(second.latest).toMatchObject(red); } catch {}', 'the failure was caught'],
  'returns-false': ['await eventually(first, red); return second.is(red);', 'returned false'],
};

const sound = 'await never(all(ConfigMap, ours), atLeast<ConfigMap>(1, blue), { control });';

const source = (name: string, judgement: string) => `
import { atLeast, check, ConfigMap, eventually, expect, gone, never, stays } from 'kube-relapse';

const [red, blue] = [{ data: { colour: 'red' } }, { data: { colour: 'blue' } }];
const ours = { metadata: { labels: { app: 'paint' } } };

export default check(
  { id: 'mistakes/${name}', rule: 'All stay red.', reports: [], seconds: 5, fixtures: ['paint.yaml'] },
  async ({ create, verify, all, controls: { garbageCollector: control } }) => {
    const first = await create(ConfigMap, 'paint', red);
    const second = await create(ConfigMap, 'paint', { metadata: { name: 'second' }, ...blue });
    await verify('all stay red', async () => {
      ${judgement}
    });
  },
);
`;

/** A user's project, with this package installed. Gives its config. */
function projectWith(judgements: string[][]) {
  const folder = scratchFolder();
  for (const path of ['suites/mistakes', 'fixtures', 'node_modules'])
    mkdirSync(join(folder, path), { recursive: true });
  symlinkSync(packagePath(), join(folder, 'node_modules', 'kube-relapse'));
  const files = {
    'package.json': '{ "type": "module" }',
    'relapse.config.yaml': 'builtInChecks: false\nfolders: [{ suites: suites, fixtures: fixtures }]\n',
    'fixtures/paint.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: paint, labels: { app: paint } }\n',
    ...Object.fromEntries(judgements.map(([name, body]) => [`suites/mistakes/${name}.check.ts`, source(name, body)])),
  };
  for (const [path, text] of Object.entries(files)) writeFileSync(join(folder, path), text);
  return join(folder, 'relapse.config.yaml');
}

test("no mistake in a user's check passes or is attempted twice, and the sound way of saying it is red", async () => {
  const config = projectWith([...Object.entries(mistakes).map(([name, [body]]) => [name, body]), ['sound', sound]]);

  const { checks, output } = await run(['--config', config, ...cluster.asExisting]);

  expect(checks['mistakes/sound']?.verdict, output).toBe('fail');
  for (const [name, [, why]] of Object.entries(mistakes)) {
    const { verdict, reason, firstAttempt } = checks[`mistakes/${name}`];
    expect({ name, verdict, firstAttempt }).toEqual({ name, verdict: 'inconclusive', firstAttempt: undefined });
    expect(reason).toContain(why);
    expect(reason).toMatch(new RegExp(`${name}\\.check\\.ts:\\d+\\)$`));
  }
});
