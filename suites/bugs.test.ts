import { expect, test } from 'vitest';
import { advise } from '../harness/bugs/advice.ts';
import { affects, isOfKubernetes } from '../harness/bugs/bugs.ts';
import { findBugs, findChecks, loadChecks } from '../harness/catalogue/catalogue.ts';
import { loadConfig } from '../harness/catalogue/config.ts';
import { releases } from '../harness/provision/releases.ts';

const config = await loadConfig(undefined);
const { bugs, measurements } = await findBugs(config);
const runnable = releases.filter(({ packaged }) => packaged).map(({ version }) => version);

test('every record agrees with what was measured', () => {
  expect(Object.keys(measurements)).toEqual(expect.arrayContaining(runnable));
  for (const [release, seen] of Object.entries(measurements)) {
    const recorded = Object.keys(seen).map((id) => [
      id,
      affects(
        bugs.find((bug) => bug.id === id),
        release,
      )
        ? 'present'
        : 'absent',
    ]);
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

test('every record is cited, and each of Kubernetes was seen by a check that points at it', async () => {
  const checks = await loadChecks(findChecks(config));
  const known = checks.flatMap(({ knownBugs = [] }) => knownBugs);
  expect(known.filter(({ bug, measured }) => !bug || !measured)).toEqual([]);
  expect(new Set(known.map(({ bug }) => bug))).toEqual(new Set(bugs.filter(isOfKubernetes).map(({ id }) => id)));
  expect(new Set(checks.flatMap((check) => check.bugs).map(({ id }) => id)).size).toBe(bugs.length);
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
