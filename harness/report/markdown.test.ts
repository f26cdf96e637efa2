import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { coverOf } from '../certification/cover.ts';
import { matrixMarkdown } from '../commands/matrix/text.ts';
import { summaryMarkdown } from './markdown.ts';
import { eventfulCertification, eventfulRun } from './testing/eventful-run.ts';
import * as samples from './testing/hostile.ts';

const render = (document: string): string => new MarkdownIt({ html: true, linkify: true }).render(document);

it('summarises a run', () => {
  const page = render(summaryMarkdown(eventfulRun()));
  expect(page).toContain(
    'Blocked: Kubernetes v1.34.3 on kind has 1 failure. Found 1 known bug of unknown impact.</h2>',
  );
  expect(page).toContain('<a href="https://bugzilla.redhat.com/show_bug.cgi?id=1234567">Bugzilla 1234567</a>');
  expect(page).toContain('<td>Turn on SELinuxMount.</td>');
  expect(page).toContain('says nothing of the real one: <code>operators/scan-cleans-up</code>');
});

it('leads with the certification when there is one', () => {
  const document = summaryMarkdown(eventfulRun(), {}, coverOf(eventfulCertification()));
  expect(document).toMatch(/^## .* Not certified: Kubernetes v1.34.3 on kind\.\n/);
  for (const words of ['Acme Platform 4.2', 'Not assessed: operators', '| expired |', 'storage team | 2026-12-31']) {
    expect(document).toContain(words);
  }
});

it('gives a matrix a column for each release', () => {
  const matrix = [
    { release: '1.29.4', problem: 'kind failed' },
    { release: '1.34.3', results: eventfulRun() },
  ];
  expect(matrixMarkdown(matrix)).toContain('| `operators/scan-cleans-up` | - | ✅ pass† |');
  expect(render(matrixMarkdown(matrix))).toContain('<li>1.29.4: kind failed</li>');
});

describe.each([
  ['the summary', summaryMarkdown(samples.hostileResults(), {}, coverOf(samples.hostileCertification()))],
  ['a matrix', matrixMarkdown([{ release: samples.hostile, results: samples.hostileResults() }])],
])('hostile text in %s', (_, document) => {
  const page = render(document);

  it('reads as it was written, and splits no cell', () => {
    const shown = page.replace(/<\/?code>/g, '');
    const pieces = shown.split('error::first').slice(1);
    expect(pieces.length).toBeGreaterThan(5);
    for (const piece of pieces.filter((text) => text.startsWith(' &lt;/script'))) {
      expect(piece).toContain(new MarkdownIt().utils.escapeHtml(samples.markup));
    }
    expect(page).not.toMatch(/<(img|script|h1|!--)|<strong>d/);
  });

  it('holds nothing that acts on a terminal or a CI log', () => {
    expect(document).not.toMatch(samples.actingCharacters);
    expect(document).not.toMatch(samples.logCommand);
  });

  it('links only to reports on the web', () => {
    const targets = new Set([...page.matchAll(/href="([^"]*)"/g)].map(([, target]) => target));
    expect([...targets]).toEqual(['https://bugs.example.com/1?a=1&amp;b=%282%29']);
  });
});
