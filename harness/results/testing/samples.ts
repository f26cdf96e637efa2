import type { Bug } from '../../bugs/bugs.ts';
import type { Declaration } from '../../certification/rules.ts';
import { type CheckResult, type Judgement, type Results, schemaVersion, type Verdict } from '../schema.ts';
import { areaOf, decide } from '../verdicts.ts';
import type { Waiver } from '../waivers.ts';

const subjects = {
  cluster: 'cluster',
  'reference-operator': 'reference operator',
  'real-operator': 'compliance-operator 1.6.0',
};

/** A passing check. What is not overridden follows what is: the judgements fit the verdict, and the other way round. */
export function sampleCheck(overrides: Partial<CheckResult> = {}): CheckResult {
  const { id = 'pods/deleted-pod-goes-away', subjectKind = 'cluster' } = overrides;
  const verdict = overrides.verdict ?? (overrides.judgements ? decide(overrides.judgements).verdict : 'pass');
  const judgements = overrides.judgements ?? judgementsGiving(verdict);
  return {
    id,
    rule: 'A deleted pod goes away.',
    reports: ['https://bugs.example.com/1'],
    slow: false,
    verdict,
    subject: subjects[subjectKind],
    subjectKind,
    reason: verdict === 'skipped' ? 'needs two nodes' : decide(judgements).reason,
    durationMs: 1500,
    judgements,
    shortcuts: [],
    notes: [],
    timeline: { lanes: [], steps: [], gaps: [] },
    rerun: `relapse run ${id}`,
    ...overrides,
  };
}

function judgementsGiving(verdict: Verdict): Judgement[] {
  if (verdict === 'skipped') return [];
  return [{ name: 'the pod goes away', verdict, ...(verdict !== 'pass' && { reason: 'it was still there' }) }];
}

/** A finished run that selected exactly the checks it holds. */
export function sampleResults(overrides: Partial<Results> = {}): Results {
  const checks = overrides.checks ?? [sampleCheck()];
  return {
    schemaVersion,
    runId: 'a1b2c3',
    suiteVersion: '0.1.0',
    startedAt: '2026-03-10T12:00:00.000Z',
    durationMs: 60_000,
    cluster: {
      version: 'v1.34.3',
      provider: 'kind',
      server: 'https://127.0.0.1:6443',
      context: 'kind-relapse',
      nodes: [{ name: 'relapse-control-plane', kubeletVersion: 'v1.34.3' }],
    },
    selected: checks.map(({ id }) => id),
    ended: 'finished',
    checks,
    leftovers: [],
    ...overrides,
  };
}

/** A full certification of the cluster in every area that the results selected. */
export function sampleDeclaration(results: Results, overrides: Partial<Declaration> = {}): Declaration {
  return {
    profile: 'full',
    scope: Object.fromEntries(results.selected.map((id) => [areaOf(id), 'cluster'])),
    catalogue: results.selected.map((id) => ({ id, slow: false })),
    waivers: [],
    ...overrides,
  };
}

export function sampleWaiver(overrides: Partial<Waiver> = {}): Waiver {
  return {
    check: sampleCheck().id,
    reason: 'Fixed upstream.',
    owner: 'node team',
    expires: '2026-12-31',
    ...overrides,
  };
}

/** Fixed in these releases, and there from 1.32.0 unless that is overridden. */
export function sampleBug(fixes: string[] = ['1.34.4', '1.35.0'], overrides: Partial<Bug> = {}): Bug {
  const milestone = (release: string) => ({ release, grounds: 'read' as const, source: 'https://bugs.example.com/2' });
  return {
    id: 'example#1',
    symptom: 'Deleted pods stay',
    impact: 'stuck',
    hits: 'Anyone who deletes a pod.',
    component: 'kube-apiserver',
    report: 'https://bugs.example.com/1',
    introduced: milestone('1.32.0'),
    fixedIn: fixes.map(milestone),
    workaround: 'Force it.',
    ...overrides,
  };
}

/** A check that shows the recorded bug of this id. With the verdict "fail", on a release that should not have it. */
export function sampleShowing(
  id: string,
  bug: string,
  impact: Bug['impact'],
  verdict: Verdict = 'known-bug',
): CheckResult {
  const check = sampleCheck({ id, verdict });
  const shownBy = check.judgements.map(({ name }) => name);
  const record = sampleBug(undefined, { id: bug, impact });
  return { ...check, bugs: [{ ...record, listed: verdict === 'known-bug', seen: 'present', shownBy }] };
}

/** A check's known bug, once loaded. It is in every release from 1.32.0 up to its fixes. */
export function sampleKnownBug(breaks: string, fixes: string[] = [], overrides: Partial<Bug> = {}) {
  const record = sampleBug(fixes, overrides);
  return { bug: record.id, breaks, record, measured: [] as string[] };
}
