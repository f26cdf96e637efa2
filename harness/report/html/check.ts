import { duration } from '../../base/durations.ts';
import type { CheckResult, Judgement } from '../../results/schema.ts';
import { varies } from '../../results/verdicts.ts';
import { reportName, roundsTally } from '../wording.ts';
import { badge, facts, list, reportLink, verbatim } from './fragments.ts';
import { html, type Content, type Markup } from './markup.ts';
import { timelineFigure } from './timeline.ts';

export function checkCard(check: CheckResult, { open }: { open: boolean }): Markup {
  const { id, rule, verdict, subject, reason } = check;
  const searchable = [id, rule, subject, reason, ...check.reports, ...check.reports.map(reportName)].join(' ');
  const tags = [
    verdict === 'skipped' && reason,
    check.subjectKind !== 'cluster' && subject,
    varies(check) && 'verdict varied',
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
    <div class="body">${outcome(check)} ${timelineFigure(check)} ${particulars(check)}</div>
  </details>`;
}

function outcome({ reason, judgements, verdict }: CheckResult): Markup {
  const toldBelow = judgements.some(
    (judgement) => verdict === 'pass' || [judgement.reason, `${judgement.name}: ${judgement.reason}`].includes(reason),
  );
  return html`${!toldBelow && reason && html`<p class="reason">${reason}</p>`}${judgements.map(judgementBlock)}`;
}

function judgementBlock({ name, verdict, reason, expected, lastSeen }: Judgement): Markup {
  return html`<div class="judgement ${verdict}">
    <p>${badge(verdict)} <strong>${name}</strong></p>
    ${facts({ Reason: reason, Expected: verbatim(expected), 'Last seen': verbatim(lastSeen) })}
  </div>`;
}

function particulars(check: CheckResult): Markup {
  const caveat = check.subjectKind === 'reference-operator' && ': this result says nothing of the real operator';
  return facts({
    'To turn it on': check.remedy,
    Reported: list(check.reports.map(reportLink)),
    Subject: html`${check.subject}${caveat}`,
    Shortcuts: list(check.shortcuts),
    Notes: list(check.notes),
    Rounds: roundsTally(check),
    Evidence: check.evidence && evidenceLink(check.evidence),
    Rerun: html`<code class="command">${check.rerun}</code>`,
  });
}

/** Links only to a folder below the report's own. */
function evidenceLink(folder: string): Content {
  const segments = folder.replace(/\/$/, '').split('/');
  if (segments.some((segment) => segment === '' || segment === '..' || /\p{Cs}/u.test(segment))) return folder;
  return html`<a href="./${segments.map(encodeURIComponent).join('/')}/">${folder}</a>`;
}
