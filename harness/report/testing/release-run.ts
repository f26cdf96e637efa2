import type { Bug } from '../../bugs/bugs.ts';
import type { CheckResult, Results } from '../../results/schema.ts';
import { sampleBug, sampleCheck, sampleResults } from '../../results/testing/samples.ts';

/** The check `pods/bug-NUMBER`, which shows the bug `example#NUMBER`. */
export function showingBug(number: number, fixes: string[], overrides: Partial<Bug> = {}): CheckResult {
  const bug = sampleBug(fixes, {
    id: `example#${number}`,
    symptom: `Every pod of kind ${number} turns unready for a moment when its kubelet restarts`,
    report: `https://github.com/example/example/issues/${number}`,
    fix: `https://github.com/example/example/pull/${number + 100}`,
    ...overrides,
  });
  return sampleCheck({
    id: `pods/bug-${number}`,
    rule: 'A ready pod stays ready when its kubelet restarts.',
    verdict: 'known-bug',
    reports: [bug.report],
    bugs: [{ ...bug, listed: true, seen: 'present', shownBy: ['the pod goes away'] }],
  });
}

export function unjudged(id: string, reason: string, remedy?: string): CheckResult {
  return sampleCheck({ id, verdict: 'inconclusive', judgements: [], reason, remedy });
}

const onAStub = sampleCheck({ id: 'csi/mounts', shortcuts: ['The volume is from a stub CSI driver.'] });

/**
 * As long as a real release's run: bugs 1 to 9 are outages, of which 1.34.4 fixes the first, and 10 to 28 are lesser.
 * One pass rests on a stub, and one on a reference operator.
 */
export function releaseRun(...more: CheckResult[]): Results {
  const estimated = { release: '1.34.7', grounds: 'dated', source: 'https://bugs.example.com/2' } as const;
  return sampleResults({
    checks: [
      showingBug(1, ['1.34.4'], { impact: 'outage' }),
      showingBug(2, [], { impact: 'outage', fixedIn: [estimated] }),
      ...Array.from({ length: 26 }, (_, index) => showingBug(index + 3, [], index < 7 ? { impact: 'outage' } : {})),
      ...Array.from({ length: 140 }, (_, index) => sampleCheck({ id: `jobs/holds-${index}` })),
      onAStub,
      sampleCheck({ id: 'operators/cleans-up', subjectKind: 'reference-operator' }),
      ...more,
    ],
  });
}
