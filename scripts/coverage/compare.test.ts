import { expect, test } from 'vitest';
import { sampleBug } from '../../harness/results/testing/samples.ts';
import { compareWithRecords } from './compare.ts';

const pull = (number) => `https://github.com/kubernetes/kubernetes/pull/${number}`;
const by = (number, groups = 'Node') =>
  `([#${number}](${pull(number)}), [@author](https://github.com/author))${groups && ` [SIG ${groups}]`}`;

const changelog = `<!-- The table of contents -->
- [v1.50.2](#v1502)

# v1.50.2

## Important Security Information

### CVE-2040-1234: Pods can read each other's diaries

  - kubelet v1.50.0 to v1.50.1

## Urgent Upgrade Notes

### (No, really, you MUST read this before you upgrade)

 - The kubelet now starts on Tuesdays.

  Empty the node first. ${by(21)}

## Changes by Kind

### Feature

- Built with a newer Go ${by(22, 'Release and Testing')}
- Pods may have a colour ${by(23)}

### API Change

- Fixes a crash over an empty name ${by(24, 'API Machinery')}

### Bug or Regression

- The kubelet now starts on Tuesdays. ${by(21)}
- Kubeadm: waits longer ${by(25, 'Cluster Lifecycle and Node')}
- A table has straight columns ${by(26, 'CLI and Testing')}
- Streams stay open for
  kubectl exec ${by(27, 'API Machinery, CLI and Testing')}

# v1.50.1

### Bug or Regression

- Jobs count to ten ${by(11, '')}

# v1.50.0

### Bug or Regression

- Fixed a typing error ${by(1)}
- Fixed a 1.49 regression that lost pods.
   ${by(2)}
- If this causes a regression, turn the gate off ${by(3)}

# v1.50.0-rc.1

### Bug or Regression

- Fixed a regression in the beta ${by(4)}
`;

const compare = (bugs = [], passedOver = [], text = changelog) =>
  compareWithRecords({ 'CHANGELOG-1.50.md': text }, bugs, passedOver);
const unrecorded = (...given) => compare(...given).unrecorded.map(({ release, name }) => `${release} ${name}`);
const record = (fixedIn, more = {}) =>
  sampleBug([], {
    id: 'kubernetes#900',
    report: 'https://github.com/kubernetes/kubernetes/issues/900',
    fix: pull(11),
    fixedIn: Object.entries(fixedIn).map(([release, number]) => ({ release, grounds: 'read', source: pull(number) })),
    ...more,
  });

test("a patch's fixes to the cluster count under any heading, and of a minor release only the regressions", () => {
  expect(unrecorded()).toEqual([
    '1.50.2 CVE-2040-1234',
    '1.50.2 kubernetes#21',
    '1.50.2 kubernetes#24',
    '1.50.2 kubernetes#27',
    '1.50.1 kubernetes#11',
    '1.50.0 kubernetes#2',
  ]);
  expect(compare()).toMatchObject({ fixes: 6, recorded: 0, newest: { '1.50': '1.50.2' } });
  expect(compare().unrecorded[3].text).toBe('Streams stay open for kubectl exec');
});

test('a fix is recorded by its pick or by an alias, and one that is passed over does not count', () => {
  const bugs = [record({ '1.50.2': 24 }, { aliases: ['CVE-2040-1234', 'kubernetes#2'] })];
  expect(unrecorded(bugs, ['kubernetes#27'])).toEqual(['1.50.2 kubernetes#21', '1.50.1 kubernetes#11']);
  expect(compare(bugs, ['kubernetes#27'])).toMatchObject({ fixes: 5, recorded: 3 });
});

test('a record that has the pull request but lacks the release does not hold the fix', () => {
  expect(unrecorded([record({ '1.51.0': 11 })])).toContain('1.50.1 kubernetes#11');
  expect(unrecorded([record({ '1.50.1': 12, '1.51.0': 11 })])).not.toContain('1.50.1 kubernetes#11');
});

test('a byte order mark and CRLF change nothing', () => {
  const saved = `\uFEFF${changelog.slice(changelog.indexOf('# v1.50.2\n'))}`.replaceAll('\n', '\r\n');
  expect(compare([], [], saved)).toEqual(compare());
});

test('a minor with only candidates is not known, and a file with no releases is refused', () => {
  const candidate = changelog.slice(changelog.indexOf('# v1.50.0-rc.1'));
  expect(compare([], [], candidate)).toEqual({ fixes: 0, recorded: 0, newest: {}, unrecorded: [] });
  expect(() => compare([], [], '404: Not Found')).toThrow('"CHANGELOG-1.50.md" has no heading');
});
