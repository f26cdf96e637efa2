import { duration } from '../../base/durations.ts';
import type { CheckResult, Judgement } from '../../results/schema.ts';
import { varies } from '../../results/verdicts.ts';
import { termsIn, whatToTry } from '../explanations.ts';
import { reportName, roundsTally, verdictLabels } from '../wording.ts';
import { badge, checkLink, facts, list, reportLink, verbatim } from './fragments.ts';
import { html, type Content, type Markup } from './markup.ts';
import { timelineFigure } from './timeline.ts';

export function checkCard(check: CheckResult, { open }: { open: boolean }): Markup {
  const { id, rule, verdict, subject, reason } = check;
  const bugs = check.bugs?.flatMap((bug) => [bug.id, bug.symptom, bug.component]) ?? [];
  const searchable = [
    id,
    rule,
    subject,
    reason,
    verdict,
    verdictLabels[verdict],
    ...bugs,
    ...check.reports,
    ...check.reports.map(reportName),
  ].join(' ');
  const tags = [
    verdict === 'skipped' && reason,
    check.subjectKind !== 'cluster' && subject,
    varies(check) && 'verdict varied',
    check.firstAttempt && 'second attempt',
    check.slow && 'slow',
  ].map((tag) => tag && html`<span class="tag">${tag}</span>`);
  return html`<details
    class="check ${verdict}"
    id="${id}"
    data-verdict="${verdict}"
    data-search="${searchable}"
    ${open && html`open`}
  >
    <summary>
      ${badge(verdict)}
      <span class="title"><span class="rule">${rule}</span> <code>${id}</code> ${tags}</span>
      <span class="took">${verdict !== 'skipped' && duration(check.durationMs)}</span>
    </summary>
    <div class="body">${outcome(check)} ${timelineFigure(check)} ${particulars(check)} ${firstAttemptBlock(check)}</div>
  </details>`;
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
  const caveat = check.subjectKind === 'reference-operator' && ': this result says nothing of the real operator';
  return facts({
    'To turn it on': check.remedy,
    Try: check.verdict === 'inconclusive' && whatToTry,
    Terms: list(termsIn(check)),
    Reported: list(check.reports.map(reportLink)),
    Judged: html`${check.subject}${caveat}`,
    Shortcuts: list(check.shortcuts),
    Notes: list(check.notes),
    Rounds: roundsTally(check),
    Evidence: evidenceLinks(check),
    Link: checkLink(check.id),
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
