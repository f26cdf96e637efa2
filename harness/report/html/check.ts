import { duration } from '../../base/durations.ts';
import type { FoundBug } from '../../results/found-bugs.ts';
import type { CheckResult, Judgement } from '../../results/schema.ts';
import { varies } from '../../results/verdicts.ts';
import { referenceMeaning } from '../caveats.ts';
import { termsIn } from '../explanations.ts';
import { roundsTally } from '../wording.ts';
import { bugKeywords } from './bugs.ts';
import { badge, bugLink, entry, facts, list, reportLink, tag, verbatim } from './fragments.ts';
import { html, type Content, type Markup } from './markup.ts';
import { timelineFigure } from './timeline.ts';

/** `found` holds the bugs that this check showed. */
export function checkCard(check: CheckResult, found: FoundBug[], { open }: { open: boolean }): Markup {
  const { id, verdict, bugs = [], shortcuts } = check;
  return entry({
    kind: 'check',
    id,
    verdict,
    open,
    views: verdict === 'pass' && shortcuts.length > 0 ? ['shortcut'] : [],
    keywords: [
      verdict,
      ...check.reports,
      ...bugs.flatMap((bug) => [bug.id, bug.symptom, bug.component]),
      ...found.flatMap(bugKeywords),
    ],
    title: title(check, found),
    aside: verdict !== 'skipped' && duration(check.durationMs),
    body: [summing(check, found), outcome(check), timelineFigure(check), particulars(check), firstAttemptBlock(check)],
  });
}

/** A rule says what should be so, and is therefore the plain title only of a check that passed. */
function title(check: CheckResult, found: FoundBug[]): Markup {
  const { id, rule, verdict, subject, reason } = check;
  const symptoms = found.flatMap(({ record }) => record?.symptom ?? []);
  const standing = {
    pass: '',
    fail: 'Broken:',
    'known-bug': 'Broken:',
    inconclusive: 'Not judged:',
    skipped: 'Not run:',
  };
  const lead = symptoms.length > 0 ? symptoms.join('; ') : html`<em>${standing[verdict]}</em> ${rule}`;
  const tags = [
    verdict === 'skipped' && reason,
    check.subjectKind !== 'cluster' && subject,
    varies(check) && 'verdict varied',
    check.firstAttempt && 'second attempt',
    check.slow && 'slow',
  ].map((text) => text && tag(text));
  const shortcuts =
    verdict === 'pass' &&
    check.shortcuts.length > 0 &&
    html`<small>${tag('shortcut', 'caveat')}${check.shortcuts.join(' ')}</small>`;
  return html`<span class="lead-line">${lead}</span> <code>${id}</code> ${tags} ${shortcuts}`;
}

/** What a reader wants first from a check that did not pass. */
function summing({ rule, verdict, remedy }: CheckResult, found: FoundBug[]): Markup {
  const recorded = found.filter(({ record }) => record);
  return facts({
    Bug: list(recorded.map(({ id, symptom }) => bugLink(id, `${id}: ${symptom}`))),
    'Broken rule': recorded.length > 0 && rule,
    [verdict === 'skipped' ? 'To turn it on' : 'Next step']: remedy,
  });
}

function outcome({ reason, judgements, verdict }: CheckResult): Markup {
  const toldBelow = judgements.some(
    (judgement) => verdict === 'pass' || [judgement.reason, `${judgement.name}: ${judgement.reason}`].includes(reason),
  );
  return html`${!toldBelow && reason && html`<p class="reason">${reason}</p>`}${judgements.map(judgementBlock)}`;
}

function judgementBlock({ name, verdict, reason, observed, expected, lastSeen }: Judgement): Markup {
  return html`<div class="judgement ${verdict}">
    <p>${badge(verdict)} <strong>${name}</strong></p>
    ${facts({ [verdict === 'inconclusive' ? 'Cannot tell' : 'Seen']: observed ?? reason, Expected: verbatim(expected), 'Last seen': verbatim(lastSeen), Matcher: observed && verbatim(reason) })}
  </div>`;
}

function particulars(check: CheckResult): Markup {
  const caveat =
    check.subjectKind === 'reference-operator' &&
    html`: this result says nothing of the real operator<small>${referenceMeaning}</small>`;
  return facts({
    Terms: list(termsIn(check)),
    Report: list(check.reports.map(reportLink)),
    Judged: html`${check.subject}${caveat}`,
    Shortcuts: check.verdict !== 'pass' && list(check.shortcuts),
    Notes: list(check.notes),
    Rounds: roundsTally(check),
    Evidence: evidenceLinks(check),
    Rerun: html`<code class="command">${check.rerun}</code>`,
  });
}

function firstAttemptBlock({ firstAttempt, ...check }: CheckResult): Content {
  if (!firstAttempt) return undefined;
  const first = { ...check, evidence: undefined, ...firstAttempt };
  return html`<p>${badge(first.verdict)} <strong>The first attempt</strong> (${duration(first.durationMs)})</p>
    ${outcome(first)} ${timelineFigure(first)} ${facts({ Evidence: evidenceLinks(first) })}`;
}

function evidenceLinks({ evidence, evidenceFiles = [] }: CheckResult): Content {
  if (!evidence) return undefined;
  return (
    list(evidenceFiles.map((file) => evidenceLink(`${evidence}/${file}`, file))) ??
    evidenceLink(`${evidence}/`, evidence)
  );
}

/** Links only to what is below the report's own folder. */
function evidenceLink(path: string, label: string): Content {
  const segments = path.replace(/\/+$/, '').split('/');
  if (segments.some((segment) => segment === '' || segment === '..' || /\p{Cs}/u.test(segment))) return label;
  return html`<a href="./${segments.map(encodeURIComponent).join('/')}${path.endsWith('/') && '/'}">${label}</a>`;
}
