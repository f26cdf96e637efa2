import { describe, expect, it } from 'vitest';
import type { Gate } from '../results/gate.ts';
import type { Results } from '../results/schema.ts';
import { sampleCheck, sampleResults, sampleWaiver } from '../results/testing/samples.ts';
import { reportHtml } from './html/page.ts';
import { summaryMarkdown } from './markdown.ts';
import { summaryText } from './terminal.ts';
import { releaseRun, showingBug, unjudged } from './testing/release-run.ts';

describe.each<[string, (results: Results, gate?: Gate) => string]>([
  ['the terminal', (results, gate) => summaryText(results, 'out', gate)],
  ['Markdown', (results, gate) => summaryMarkdown(results, gate).replaceAll('\\', '')],
  ['the top of the page', (results, gate) => /<body>.*?class="entries"/s.exec(reportHtml(results, gate))![0]],
])('%s', (_, render) => {
  it('gives a next step once, after the checks that share it, and makes none up', () => {
    const checks = [
      unjudged('a/one', 'no node fits', 'Label a node.'),
      unjudged('a/three', 'it was late', 'Wait longer.'),
      unjudged('a/two', 'no node fits', 'Label a node.'),
      unjudged('b/stored', 'nobody knows'),
      sampleCheck(),
    ];
    const text = render(sampleResults({ checks }));
    expect(text).toMatch(/In doubt \(4\).*a\/one.*a\/two.*Label a node\..*a\/three.*Wait longer\..*b\/stored/s);
    expect(text.match(/Label a node/g)).toHaveLength(1);
    expect(text).not.toContain('--timeout-scale');
  });

  it("tells a failure in plain words, not in a matcher's, and what to do about it", () => {
    const judgement = { name: 'it stays', verdict: 'fail', reason: '[ 1 ] is not []', observed: 'it left' } as const;
    const check = sampleCheck({ verdict: 'fail', reason: `it stays: ${judgement.reason}`, judgements: [judgement] });
    const text = render(sampleResults({ checks: [check] }));
    expect(text).toMatch(/Blocks a release \(1\).*it stays: it left.*Report it/s);
    expect(text).not.toContain('is not []');
  });

  it('names what blocks, then what is in doubt, then what is waived', () => {
    const waivers = [sampleWaiver({ check: undefined, bug: 'example#9' })];
    expect(render(releaseRun(unjudged('a/late', 'it was late')), { failOn: 'outage', waivers })).toMatch(
      /Blocks a release \(8\).*example#8.*In doubt \(1\).*a\/late.*Waived \(1\).*example#9.*node team/s,
    );
  });

  it('offers a waiver by bug, or by check where the bug has no record', () => {
    const checks = [showingBug(1, []), sampleCheck({ id: 'a/own', verdict: 'known-bug' })];
    const text = render(sampleResults({ checks }), { strict: true });
    expect(text.match(/\{ \w+: ID/g)?.toSorted()).toEqual(['{ bug: ID', '{ check: ID']);
  });

  it('names what is new since the baseline even where the policy lets it through', () => {
    const baseline = releaseRun(sampleCheck({ id: 'pods/bug-40' }));
    const text = render(releaseRun(showingBug(40, [])), { baseline, failOn: 'data-loss' });
    expect(text).toMatch(/Newly broken, but within the policy \(1\).*pods\/bug-40/s);
    expect(text).not.toContain('Blocks a release');
  });

  it('says what passes rest on', () => {
    const text = render(releaseRun());
    expect(text).toMatch(/1 pass rests on a shortcut.*stub CSI driver/s);
    expect(text).toContain('A reference operator is a small stand-in');
  });
});
