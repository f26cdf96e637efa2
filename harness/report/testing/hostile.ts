import { certify } from '../../certification/rules.ts';
import type { Verdict } from '../../results/schema.ts';
import { sampleCheck, sampleDeclaration, sampleResults, sampleWaiver } from '../../results/testing/samples.ts';

/** Printable in every format, so it must come out exactly as it went in. */
export const markup = `</script><img src=x onerror="alert('x')"> ]]> a|b \\| \`c\` **d** [e](f) &amp; &nbsp; <!--`;

export const hostile = [
  '::error::first',
  markup,
  '  ::add-mask::second ##[error]third [[ATTACHMENT|secret]]',
  '# www.example.com https://example.com/a|b @someone',
  '\x1b[2J\x1b[31m\x1b]0;title\x07\r\0\x9b\u202e\u2066\u2028\ud800\uffff',
].join('\n');

export const actingCharacters = /(?![\n\t])[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\uffff]/u;
export const logCommand = /^\s*::|##\[/m;
export const goodReport = 'https://bugs.example.com/1?a=1&b=(2)';

const verdicts: Verdict[] = ['fail', 'known-bug', 'inconclusive', 'skipped', 'pass'];

/** A run with hostile text in every field that takes free text. */
export function hostileResults() {
  const checks = verdicts.map((verdict) =>
    sampleCheck({
      id: `${hostile}/${verdict}`,
      verdict,
      rule: hostile,
      reason: `${hostile}.`,
      remedy: hostile,
      subject: hostile,
      subjectKind: 'reference-operator',
      reports: [goodReport, 'javascript:alert(1)', 'data:text/html,x', hostile],
      judgements:
        verdict === 'skipped'
          ? []
          : [{ name: hostile, verdict, reason: hostile, expected: hostile, lastSeen: hostile }],
      shortcuts: [hostile],
      notes: [hostile],
      evidence: hostile,
      rerun: hostile,
      timeline: {
        lanes: [
          {
            name: hostile,
            marks: (['state', 'event', 'action', 'restart', 'deleted'] as const).map((type, index) => ({
              type,
              atMs: index * 200,
              text: hostile,
            })),
          },
        ],
        steps: [{ type: 'verify', name: hostile, held: false, fromMs: 0, toMs: 1000 }],
        gaps: [],
      },
    }),
  );
  const nodes = [{ name: hostile, kubeletVersion: hostile }];
  const names = { version: hostile, server: hostile, context: hostile, uid: hostile, openshift: hostile };
  const cluster = { provider: 'existing' as const, nodes, ...names };
  return sampleResults({ checks, cluster, leftovers: [hostile], runId: hostile, suiteVersion: hostile });
}

export function hostileCertification() {
  const results = hostileResults();
  const waivers = [sampleWaiver({ check: hostile, owner: hostile, reason: hostile })];
  const notApplicable = [{ name: hostile, reason: hostile }];
  const knownBugs = [{ check: `${hostile}/known-bug`, breaks: hostile, shows: hostile, report: hostile }];
  const product = { name: hostile, version: hostile };
  return certify(results, sampleDeclaration(results, { product, waivers, notApplicable, knownBugs }));
}
