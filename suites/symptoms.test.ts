import { readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { packagePath } from '../harness/base/locations.ts';
import { findBugs } from '../harness/catalogue/catalogue.ts';
import { loadConfig } from '../harness/catalogue/config.ts';
import { loadScanTests } from '../harness/catalogue/symptoms.ts';
import { outcomeOf } from '../harness/commands/scan/outcome.ts';
import { search } from '../harness/commands/scan/search.ts';
import { keyOf, pluralOf } from '../harness/commands/scan/source.ts';
import { reaches } from '../harness/results/policy.ts';
import * as read from './testing/read-bugs.ts';
import * as reproduced from './testing/reproduced-bugs.ts';

const config = await loadConfig(undefined);
const { bugs } = await findBugs(config);
const tests = await loadScanTests(config, bugs);
const exposures = [...reproduced.exposures, ...read.exposures];

function sourceOf(objects, asked = []): any {
  return {
    async read(wanted, take) {
      asked.push(...wanted.map(({ kind }) => kind));
      for (const object of objects) if (wanted.some(({ kind }) => keyOf(kind) === keyOf(object))) take(object);
      return { gaps: new Map(), damage: [], notes: [], isManifests: false };
    },
  };
}

async function picksOut(one, objects): Promise<boolean> {
  const source = sourceOf([objects].flat());
  const { suspects, gaps } = await outcomeOf(one, await search(source, [one], []), source);
  expect(gaps).toEqual([]);
  return suspects.length > 0;
}

const anyPicksOut = async (some, objects) =>
  (await Promise.all(some.map((one) => picksOut(one, objects)))).includes(true);

test.each([
  ...exposures.map((proof) => ['exposure to', ...proof] as const),
  ...[...reproduced.symptoms, ...read.symptoms].map((proof) => ['a symptom of', ...proof] as const),
])('%s %s is found in its sample, and not in the twin', async (sort, bug, exposed, twin) => {
  const own = tests.filter((one) => one.bug === bug && Boolean(one.isExposure) === (sort === 'exposure to'));
  expect([await anyPicksOut(own, exposed), await anyPicksOut(own, twin)]).toEqual([true, false]);
});

test('every bug of impact stuck or worse has a test of exposure, or else says why objects cannot show it', () => {
  const isTested = ({ id }) => tests.some(({ bug, isExposure }) => bug === id && isExposure);
  const grave = bugs.filter((record) => reaches({ record }, 'stuck'));
  expect(grave.filter((bug) => isTested(bug) === Boolean(bug.notInObjects)).map(({ id }) => id)).toEqual([]);
  expect(grave.filter(isTested).length).toBeGreaterThan(0);
});

test('every test of exposure is proven', async () => {
  const unproven = [];
  for (const one of tests.filter(({ isExposure }) => isExposure)) {
    const matches = await Promise.all(
      exposures.map(async ([bug, exposed]) => bug === one.bug && picksOut(one, exposed)),
    );
    if (!matches.includes(true)) unproven.push(`${one.bug}: ${one.shows}`);
  }
  expect(unproven).toEqual([]);
});

test("no test throws on another's samples, and an exposed object shows no symptom", async () => {
  const objects = exposures.flatMap(([, exposed, twin]) => [exposed, twin].flat());
  for (const one of tests) {
    const picked = await picksOut(one, objects);
    if (!one.isExposure) expect(picked, one.bug).toBe(false);
  }
});

test('the published role lists the kinds that the tests read and no other, and none is a Secret or a ConfigMap', async () => {
  const asked = [];
  await search(sourceOf([], asked), tests, []);
  const needed = asked.map((kind) => `${pluralOf(kind).toLowerCase()}.${kind.apiVersion.split('/').at(-2) ?? ''}`);
  const { rules } = load(readFileSync(packagePath('docs', 'rbac-scan.yaml'), 'utf8')) as any;
  const allowed = rules.flatMap(({ apiGroups: [group], resources, verbs }) =>
    verbs.includes('list') ? resources.map((name) => `${name}.${group}`) : [],
  );
  expect(allowed.toSorted()).toEqual(needed.toSorted());
  expect(needed.filter((name) => /^(secrets|configmaps)\./.test(name))).toEqual([]);
});
