import { expect, test } from 'vitest';
import { advise } from '../harness/bugs/advice.ts';
import { affects, isCalled, isOfKubernetes, isOfPlatform, lists, nearestFix, rangeOf } from '../harness/bugs/bugs.ts';
import { findBugs, findChecks, loadChecks } from '../harness/catalogue/catalogue.ts';
import { loadConfig } from '../harness/catalogue/config.ts';
import { isLeftToFault } from '../harness/commands/prove/rules.ts';
import { releases } from '../harness/provision/releases.ts';

const config = await loadConfig(undefined);
const { bugs, measurements } = await findBugs(config);
const runnable = releases.filter(({ packaged }) => packaged).map(({ version }) => version);
const recordOf = (id) => bugs.find((bug) => bug.id === id);

test('every record agrees with what was measured', () => {
  expect(Object.keys(measurements)).toEqual(expect.arrayContaining(runnable));
  for (const [release, seen] of Object.entries(measurements)) {
    const recorded = Object.keys(seen).map((id) => [id, lists(recordOf(id), release) ? 'present' : 'absent']);
    expect(Object.fromEntries(recorded), release).toEqual(seen);
  }
});

test('from the records alone, the advice for every pair of releases is what was measured', () => {
  for (const [from, to] of runnable.flatMap((one) => runnable.map((other) => [one, other]))) {
    const advice = advise(bugs, {}, from, to);
    for (const { id } of bugs.filter((bug) => measurements[from][bug.id] && measurements[to][bug.id])) {
      const change = `${measurements[from][id]} ${measurements[to][id]}`;
      const group = { 'present absent': 'fixed', 'absent present': 'introduced', 'present present': 'remaining' }[
        change
      ];
      const advised = ['fixed', 'introduced', 'remaining'].find((name) => advice[name].some(({ bug }) => bug === id));
      expect(advised, `${id} from ${from} to ${to}`).toBe(group);
    }
  }
});

test("every bug that a check points at was seen or has a fault, every one that was seen has a check, and so has every operator's", async () => {
  const checks = await loadChecks(findChecks(config));
  // Measurements go by the release of the platform, which says nothing of a container runtime.
  const known = checks.flatMap(({ knownBugs = [] }) => knownBugs).filter(({ record }) => isOfPlatform(record));
  const unseen = checks.flatMap((check) =>
    (check.knownBugs ?? []).filter(
      (bug) => known.includes(bug) && bug.measured.length === 0 && !isLeftToFault(check, bug, []),
    ),
  );
  expect(unseen.map(({ bug }) => bug)).toEqual([]);
  expect(new Set(known.map(({ bug }) => bug))).toEqual(new Set(Object.values(measurements).flatMap(Object.keys)));
  const cited = checks.flatMap((check) => check.bugs).map(({ id }) => id);
  expect(bugs.filter((bug) => !isOfKubernetes(bug) && !cited.includes(bug.id))).toEqual([]);
});

test('a fix that reached a patch also has the minor release that it was picked from', () => {
  const endless = bugs.filter(
    (bug) =>
      isOfKubernetes(bug) && bug.fixedIn.length > 0 && !bug.fixedIn.some(({ release }) => release.endsWith('.0')),
  );
  expect(endless.map(({ id }) => id)).toEqual([]);
});

test('a bug that a fix brought has a record, which starts where that fix came', () => {
  const pairs = bugs.flatMap((bug) => (bug.fixBrought ?? []).map((id) => [bug, recordOf(id)]));
  expect(pairs).not.toEqual([]);
  for (const [{ id, fixedIn }, brought] of pairs) {
    expect(
      fixedIn.filter(({ release }) => !affects(brought, release)),
      id,
    ).toEqual([]);
  }
});

test('a record that names a CVE is found by it', () => {
  const naming = bugs.flatMap((bug) => (bug.symptom.match(/CVE-\d+-\d+/g) ?? []).map((cve) => ({ cve, bug })));
  expect(naming).not.toEqual([]);
  expect(naming.filter(({ cve, bug }) => !isCalled(bug, cve))).toEqual([]);
});

test.each([
  ['kubernetes#127370', '>=1.29.7 <1.29.10 || >=1.30.3 <1.30.6 || >=1.31.0 <1.31.2'],
  ['kubernetes#117447', '<1.36.0 || >=1.36.3'],
  ['kubernetes#124930', '>=1.29.5 <1.29.6 || >=1.30.0 <1.30.2'],
  ['kubernetes#136910', '>=1.35.0 <1.35.4'],
])('%s is in %s', (id, range) => expect(rangeOf(recordOf(id))).toBe(range));

test.each([
  ['kubernetes#123465', '1.29.4', '1.29.6'],
  ['kubernetes#125638', '1.30.2', '1.30.6'],
  ['kubernetes#100277', '1.34.3', '1.35.4'],
])('for %s, %s is sent past the fix that brought another bug, to %s', (id, from, to) => {
  expect(nearestFix(recordOf(id), from).release).toBe(to);
});

// Words cannot prove a step harmless, but they catch the steps that have cost data before.
test('a workaround that deletes, replaces or restarts something says what that costs', () => {
  const step =
    /\b(delet(e|ing)|force-delete|replac(e|ing) the (pod|whole)|drain|kill|restart (the|every)|strategy to None|(volume|claim) again)\b/i;
  const cost = /\b(los(e|es|t)|erases?|stop(s|ped)|interrupt(s|ed)|corrupt|is down|half done|for good)\b/;
  const risky = bugs.filter(({ workaround = '' }) => step.test(workaround));
  expect(risky.map(({ id }) => id)).toContain('kubernetes#101078');
  expect(risky.filter(({ workaround }) => !cost.test(workaround)).map(({ id }) => id)).toEqual([]);
});
