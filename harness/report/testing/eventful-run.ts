import { certify } from '../../certification/rules.ts';
import type { Mark, Timeline } from '../../results/schema.ts';
import { sampleCheck, sampleDeclaration, sampleResults, sampleWaiver } from '../../results/testing/samples.ts';

const mark = (type: Mark['type'], seconds: number, text: string): Mark => ({ type, atMs: seconds * 1000, text });

function step(type: 'given' | 'verify', name: string, from: number, to: number, held = true): Timeline['steps'][0] {
  return { type, name, held, fromMs: from * 1000, toMs: to * 1000 };
}

const startOfPod = (at: number): Mark[] => [
  mark('action', at, 'create'),
  mark('state', at, 'Pending'),
  mark('event', at + 0.1, 'Scheduled: Successfully assigned to relapse-worker'),
  mark('event', at + 1, 'Started: Started container main'),
  mark('state', at + 2, 'Running'),
];

export const backOff = sampleCheck({
  id: 'kubelet/restart-back-off-doubles',
  rule: 'The delay before a crashing container restarts doubles each time.',
  reports: ['https://github.com/kubernetes/kubernetes/issues/123'],
  slow: true,
  durationMs: 166_000,
  judgements: [{ name: 'each delay is twice the last', verdict: 'pass' }],
  timeline: {
    lanes: [
      {
        name: 'Pod/crasher',
        marks: [
          ...startOfPod(0),
          ...[10, 20, 40, 80].flatMap((delay, index) => [
            mark('state', delay - 6 + index * 3, `CrashLoopBackOff ${delay}s`),
            mark('event', delay - 6 + index * 3, 'BackOff: Back-off restarting failed container main'),
            mark('restart', delay * 2 - 6 + index * 3, `restart ${index + 1}`),
            mark('state', delay * 2 - 6 + index * 3, 'Running'),
          ]),
        ],
      },
    ],
    steps: [step('given', 'a container keeps crashing', 0, 4), step('verify', 'each delay is twice the last', 4, 164)],
    gaps: [],
  },
});

export const lateConflict = sampleCheck({
  id: 'selinux/finished-pod-causes-no-conflict',
  rule: 'A pod that has finished causes no SELinux conflict with a later pod on its volume.',
  reports: ['https://bugzilla.redhat.com/show_bug.cgi?id=1234567'],
  durationMs: 26_000,
  evidence: 'evidence/selinux/finished-pod-causes-no-conflict',
  shortcuts: ['A stub CSI driver stands in for real storage.'],
  judgements: [
    { name: 'two live pods do conflict', verdict: 'pass' },
    {
      name: 'no conflict names the finished pod',
      verdict: 'known-bug',
      reason: 'a conflict was reported 14s after the pod completed',
      expected: 'no SELinuxLabelConflict event',
      lastSeen: 'SELinuxLabel ":::s0:c1" conflicts with pod first',
    },
  ],
  timeline: {
    lanes: [
      { name: 'PersistentVolumeClaim/shared', marks: [mark('state', 0, 'Pending'), mark('state', 1.5, 'Bound')] },
      { name: 'Pod/first', marks: [...startOfPod(1.5), mark('state', 9, 'Succeeded')] },
      {
        name: 'Pod/second',
        marks: [
          ...startOfPod(10),
          mark('event', 23, 'SELinuxLabelConflict: conflicts with pod first'),
          mark('action', 25, 'delete'),
          mark('deleted', 25.5, ''),
        ],
      },
    ],
    steps: [
      step('given', 'the first pod has finished', 0, 9),
      step('given', 'a second pod uses the volume', 10, 12),
      step('verify', 'no conflict names the finished pod', 12, 23, false),
      step('verify', 'two live pods do conflict', 23, 25),
    ],
    gaps: [],
  },
});

const crowded = sampleCheck({
  id: 'jobs/pods-go-with-their-job',
  rule: 'Deleting a Job deletes all of its pods.',
  verdict: 'inconclusive',
  reason: 'the watch of pods had a gap while the rule was judged',
  remedy: 'Run it again when the API server is steady.',
  durationMs: 700_000,
  timeline: {
    lanes: Array.from({ length: 25 }, (_, index) => ({
      name: `Pod/a-worker-with-a-rather-long-generated-name-${index}`,
      marks: [
        ...startOfPod(index * 15),
        mark('state', index * 15 + 120, index % 4 === 0 ? 'Failed' : 'Terminating'),
        mark('deleted', index * 15 + 300, ''),
      ],
    })),
    steps: [step('verify', 'the pod goes away', 400, 700, false)],
    gaps: [{ fromMs: 450_000, toMs: 500_000 }],
  },
});

const needsGate = { verdict: 'skipped', reason: 'needs a feature gate', remedy: 'Turn on SELinuxMount.' } as const;

/** A run with every verdict, and timelines like those that checks record. */
export function eventfulRun() {
  return sampleResults({
    durationMs: 745_000,
    checks: [
      backOff,
      lateConflict,
      crowded,
      sampleCheck({ id: 'pods/deleted-pod-goes-away', verdict: 'fail', repeats: ['pass', 'fail', 'pass'] }),
      sampleCheck({ id: 'storage/first', ...needsGate }),
      sampleCheck({ id: 'storage/second', ...needsGate }),
      sampleCheck({ id: 'operators/scan-cleans-up', subjectKind: 'reference-operator' }),
    ],
  });
}

export function eventfulCertification() {
  const results = eventfulRun();
  const declaration = sampleDeclaration(results, {
    product: { name: 'Acme Platform', version: '4.2' },
    waivers: [
      sampleWaiver({ check: lateConflict.id, owner: 'storage team' }),
      sampleWaiver({ check: crowded.id, expires: '2026-01-31' }),
      sampleWaiver({ check: backOff.id }),
    ],
  });
  delete declaration.scope.operators;
  return certify(results, declaration);
}
