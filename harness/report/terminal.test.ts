import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { certificationText } from '../certification/terminal.ts';
import { comparisonText } from '../commands/compare/text.ts';
import { matrixText } from '../commands/matrix/text.ts';
import { compare } from '../results/comparison.ts';
import { sampleCheck, sampleResults } from '../results/testing/samples.ts';
import { failureText, summaryText } from './terminal.ts';
import { eventfulCertification, eventfulRun, lateConflict } from './testing/eventful-run.ts';
import {
  actingCharacters,
  hostile,
  hostileCertification,
  hostileResults,
  logCommand,
  markup,
} from './testing/hostile.ts';

beforeEach(() => void vi.stubEnv('NO_COLOR', '1'));
afterEach(() => vi.unstubAllEnvs());

describe('failureText', () => {
  it('tells what was expected and seen, and what led up to it', () => {
    expect(failureText(lateConflict, 'out')).toMatchInlineSnapshot(`
      "! KNOWN BUG selinux/finished-pod-causes-no-conflict (26s)
        Rule       A pod that has finished causes no SELinux conflict with a later pod on its volume.
        Judgement  no conflict names the finished pod
        Seen       a conflict was reported 14s after the pod completed
        Expected   no SELinuxLabelConflict event
        Last seen  SELinuxLabel ":::s0:c1" conflicts with pod first
        Changes     +1.5s  Pod/first   Pending
                    +3.5s  Pod/first   Running
                    +9.0s  Pod/first   Succeeded
                   +10.0s  Pod/second  action: create
                   +10.0s  Pod/second  Pending
                   +12.0s  Pod/second  Running
        Events      +2.5s  Pod/first   Started: Started container main
                   +10.1s  Pod/second  Scheduled: Successfully assigned to relapse-worker
                   +11.0s  Pod/second  Started: Started container main
                   +23.0s  Pod/second  SELinuxLabelConflict: conflicts with pod first
        Reported   https://bugzilla.redhat.com/show_bug.cgi?id=1234567
        Evidence   out/evidence/selinux/finished-pod-causes-no-conflict
        Rerun      relapse run selinux/finished-pod-causes-no-conflict"
    `);
  });

  it('gives the reason when the scene could not be set', () => {
    const check = sampleCheck({ verdict: 'inconclusive', judgements: [], reason: 'the image is missing' });
    expect(failureText(check, 'out')).toMatch(/Cannot tell +the image is missing/);
  });
});

describe('summaryText', () => {
  it('tells everything that is not a plain pass', () => {
    expect(summaryText({ ...eventfulRun(), leftovers: ['Namespace/stuck'] }, 'out')).toMatchInlineSnapshot(`
      "Blocked: Kubernetes v1.34.3 on kind has 1 failure. Found 1 known bug of unknown impact.

      Blocks a release (1)
        ✗ pods/deleted-pod-goes-away: the pod goes away: it was still there
          → No known bug of this release explains it, and it cannot be waived. Report it, with its evidence.

      In doubt (3)
        ? jobs/pods-go-with-their-job: the watch of pods had a gap while the rule was judged
          → Run it again when the API server is steady.

        ? pods/deleted-pod-goes-away: its verdict varied between rounds: pass, fail, pass
        ? clean-up did not finish: Left in the cluster: Namespace/stuck. "relapse clean" tries again.

      ✗ Not so: the pod goes away (fail)
        Seen    it was still there
        Rule    A deleted pod goes away.
        Report  https://bugs.example.com/1
        Checks  pods/deleted-pod-goes-away

      ! Not so: no conflict names the finished pod (known bug)
        Seen    a conflict was reported 14s after the pod completed
        Rule    A pod that has finished causes no SELinux conflict with a later pod on its volume.
        Report  https://bugzilla.redhat.com/show_bug.cgi?id=1234567
        Checks  selinux/finished-pod-causes-no-conflict

      Skipped
        ○ needs a feature gate (storage/first, storage/second)
          → Turn on SELinuxMount.
      1 pass judged only a reference operator and says nothing of the real one:
        operators/scan-cleans-up
        A reference operator is a small stand-in that kube-relapse installs where the real operator is absent.

      Kubernetes v1.34.3 on kind, 1 node
      7 checks in 12m 25s: 1 failed, 1 inconclusive, 1 hit a known bug, 2 skipped, 2 passed
      Report: out/report.html"
    `);
  });

  it('does not grow with passes', () => {
    const checks = Array.from({ length: 40 }, (_, index) => sampleCheck({ id: `pods/${index}` }));
    expect(summaryText(sampleResults({ checks }), 'out').split('\n')).toHaveLength(5);
  });

  it.each([
    ['1 of 1 check did not finish', sampleResults({ ended: 'interrupted', checks: [], selected: ['a/b'] })],
    ['The run was killed', sampleResults({ ended: 'running' })],
    ['no check was judged', sampleResults({ checks: [sampleCheck({ verdict: 'skipped' })] })],
    ['In doubt', sampleResults({ checks: [sampleCheck({ verdict: 'pass', judgements: [] })] })],
  ])('says "%s" rather than that no bugs were found', (words, results) => {
    expect(summaryText(results, 'out')).toContain(words);
    expect(summaryText(results, 'out')).not.toContain('No new failure');
  });

  it('is coloured only when colour is wanted', () => {
    vi.stubEnv('FORCE_COLOR', '1');
    expect(summaryText(eventfulRun(), 'out')).not.toContain('\x1b');
    vi.stubEnv('NO_COLOR', '');
    expect(summaryText(eventfulRun(), 'out')).toContain('\x1b[31m');
  });
});

describe('reports of several runs', () => {
  const earlier = sampleResults({
    checks: [sampleCheck(), sampleCheck({ id: 'kubelet/restart-back-off-doubles', verdict: 'known-bug' })],
  });

  it('lays out checks by release, with no total for a release that did not start', () => {
    const matrix = [
      { release: '1.29.4', problem: 'kind failed' },
      { release: '1.32.2', results: earlier },
      { release: '1.34.3', results: eventfulRun() },
    ];
    expect(matrixText(matrix)).toMatchInlineSnapshot(`
      "What changed
        1.32.2 → 1.34.3: 1 check newly broken: pods/deleted-pod-goes-away
        1.32.2 → 1.34.3: 2 checks newly judged: selinux/finished-pod-causes-no-conflict, operators/scan-cleans-up

      Results
        1.29.4: In doubt: there are no results.
        1.32.2: No new failure: Kubernetes v1.34.3 on kind, in 2 checks. Found 1 known bug of unknown impact.
        1.34.3: Blocked: Kubernetes v1.34.3 on kind has 1 failure. Found 1 known bug of unknown impact.

      Check                                    1.29.4  1.32.2     1.34.3
      jobs/pods-go-with-their-job              -       -          inconclusive
      kubelet/restart-back-off-doubles         -       known bug  pass
      operators/scan-cleans-up                 -       -          pass†
      pods/deleted-pod-goes-away               -       pass       fail~
      selinux/finished-pod-causes-no-conflict  -       -          known bug
      storage/first                            -       -          skipped
      storage/second                           -       -          skipped
      Bugs found                               -       1          2

      † judged only a reference operator, and says nothing of the real one
      ~ the verdict varied between rounds; the worst is shown

      Needs a look
        1.29.4: kind failed
        1.34.3: ✗ pods/deleted-pod-goes-away: the pod goes away: it was still there
        1.34.3: ? jobs/pods-go-with-their-job: the watch of pods had a gap while the rule was judged
        1.34.3: ? pods/deleted-pod-goes-away: its verdict varied between rounds: pass, fail, pass"
    `);
  });

  it('says what an upgrade brings and fixes', () => {
    const later = sampleResults({
      checks: [
        sampleCheck({ verdict: 'fail' }),
        sampleCheck({ id: 'kubelet/restart-back-off-doubles' }),
        sampleCheck({ id: 'jobs/new' }),
      ],
    });
    expect(comparisonText(compare(earlier, later))).toMatchInlineSnapshot(`
      "Before: Kubernetes v1.34.3 on kind, 1 node
      After:  Kubernetes v1.34.3 on kind, 1 node

      New bugs
        ✗ pods/deleted-pod-goes-away (pass → fail) https://bugs.example.com/1
          A deleted pod goes away.
          the pod goes away: it was still there

      Fixed
        ✓ kubelet/restart-back-off-doubles (known bug → pass) https://bugs.example.com/1
          A deleted pod goes away.

      Could not be compared
        ? jobs/new (absent → pass)
          absent before

      1 check newly broken, 1 fixed, 0 still broken, 0 still passing, 1 could not be compared"
    `);
  });
});

it('gives a certification by area, with its known bugs and waivers', () => {
  expect(certificationText(eventfulCertification())).toMatchInlineSnapshot(`
    "Areas
      ✗ not certified  jobs     1 check
          jobs/pods-go-with-their-job was inconclusive: the watch of pods had a gap while the rule was judged
      ✓ certified      kubelet  1 check
      ✗ not certified  pods     1 check
          pods/deleted-pod-goes-away varied between rounds: pass, fail, pass
      ✓ certified      selinux  1 check
      ! partial        storage  2 checks
          storage/first was skipped: needs a feature gate
          storage/second was skipped: needs a feature gate

    Not assessed: operators

    Known bugs
      selinux/finished-pod-causes-no-conflict (waived) https://bugzilla.redhat.com/show_bug.cgi?id=1234567
        A pod that has finished causes no SELinux conflict with a later pod on its volume.

    Waivers
      applied  selinux/finished-pod-causes-no-conflict (storage team, expires 2026-12-31): Fixed upstream.
      expired  jobs/pods-go-with-their-job (node team, expired 2026-01-31): Fixed upstream.
      unused   kubelet/restart-back-off-doubles (node team, expires 2026-12-31): Fixed upstream.

    If a skipped check does not apply to this cluster, give the reason in the config, and certify again:
      scope:
        storage: { notApplicable: REASON }

    Not certified: Kubernetes v1.34.3 on kind.
      Result   not-certified
      Product  Acme Platform 4.2
      Cluster  Kubernetes v1.34.3 on kind, 1 node
      Suite    kube-relapse 0.1.0, full profile"
  `);
});

it.each<[string, () => string]>([
  ['a failure', () => failureText(hostileResults().checks[0]!, 'out')],
  ['the summary', () => summaryText(hostileResults(), 'out')],
  ['a matrix', () => matrixText([{ release: hostile, results: hostileResults(), problem: hostile }])],
  ['a comparison', () => comparisonText(compare(hostileResults(), hostileResults()))],
  ['a certification', () => certificationText(hostileCertification())],
])('keeps hostile text inert in %s', (_, render) => {
  expect(render()).toContain(markup);
  expect(render()).not.toMatch(actingCharacters);
  expect(render()).not.toMatch(logCommand);
});

it('offers a line to fill in for a known bug with no waiver, and none where the waiver has only expired', () => {
  const certification = eventfulCertification();
  const unwaived = (id: string) => ({ ...certification.knownBugs[0], id, waived: false, bugs: undefined });
  certification.knownBugs.push(unwaived('pods/new-bug'), unwaived('jobs/pods-go-with-their-job'));

  expect(certificationText(certification).match(/- \{ check: .*/g)).toEqual([
    '- { check: pods/new-bug, reason: REASON, owner: OWNER, expires: YYYY-MM-DD }',
  ]);
});
