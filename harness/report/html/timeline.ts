import { duration, offset } from '../../base/durations.ts';
import type { CheckResult, Mark, Timeline } from '../../results/schema.ts';
import { historyOf, markText } from '../history.ts';
import { counted, verdictSymbols } from '../wording.ts';
import { html, type Content, type Markup } from './markup.ts';
import {
  barsOf,
  captionsOf,
  scaleOf,
  toneOf,
  type Bar,
  type Caption,
  type Scale,
  type Tone,
} from './timeline-layout.ts';

type Step = Timeline['steps'][number];

const toneMeanings: Partial<Record<Tone, string>> = {
  waiting: 'pending',
  running: 'running or ready',
  backoff: 'backing off',
  done: 'succeeded',
  failed: 'failed',
  leaving: 'terminating',
};

/** Drawn with boxes placed in percent rather than SVG, so that text keeps its size at any width. */
export function timelineFigure(check: CheckResult): Content {
  const { lanes, steps, gaps } = check.timeline;
  if (lanes.length === 0 && steps.length === 0) return undefined;
  const scale = scaleOf(check.timeline, check.durationMs);
  const judged = steps.filter(({ type }) => type === 'verify');
  const ticks = scale.ticks.map(({ at, label }) => html`<span style="left:${percent(at)}">${label}</span>`);
  return html`<figure class="timeline">
    <div class="chart" role="img" aria-label="Timeline of ${check.id}. The same is listed below.">
      <div class="backdrop">
        ${scale.ticks.map(({ at }) => html`<i class="gridline" style="left:${percent(at)}"></i>`)}
        ${judged.map((step) => html`<i class="window ${stepTone(step, check)}" style="${span(step, scale)}"></i>`)}
        ${gaps.map((gap) => html`<i class="gap" style="${span(gap, scale)}"></i>`)}
      </div>
      <div class="row axis"><div class="track">${ticks}</div></div>
      <div class="steps">${steps.map((step) => stepRow(step, check, scale))}</div>
      ${lanes.map((lane) => laneRow(lane, scale))}
    </div>
    ${legend(check.timeline)} ${historyTable(check)}
  </figure>`;
}

function stepTone({ type, name, held }: Step, { judgements }: CheckResult): string {
  if (type === 'given') return held ? 'given' : 'inconclusive';
  return held ? 'pass' : (judgements.find((judgement) => judgement.name === name)?.verdict ?? 'fail');
}

function stepRow(step: Step, check: CheckResult, scale: Scale): Markup {
  const unmet = stepTone(step, check) === 'inconclusive' ? 'inconclusive' : 'fail';
  const outcome = `${verdictSymbols[step.held ? 'pass' : unmet]} ${duration(step.toMs - step.fromMs)}`;
  return html`<div class="row step ${stepTone(step, check)}" title="${step.type} ${step.name}: ${stretchText(step)}">
    <div class="name">${step.type}</div>
    <div class="track">
      <span class="lead" style="flex-basis:${percent(scale.at(step.fromMs))}"></span>
      <span class="step-name">${step.name} <b>${outcome}</b></span>
      <i style="${span(step, scale)}"></i>
    </div>
  </div>`;
}

function laneRow({ name, marks }: Timeline['lanes'][number], scale: Scale): Markup {
  const bars = barsOf(marks, scale.endMs);
  const ofType = (...types: Mark['type'][]): Mark[] => marks.filter(({ type }) => types.includes(type));
  const pins = (...types: Mark['type'][]): Markup[] => ofType(...types).map((mark) => pin(mark, scale));
  const captioned = (type: Mark['type']): Content =>
    ofType(type).length > 0 &&
    html`<div class="instants">${captionsOf(ofType(type), scale).map(caption)}${pins(type)}</div>`;
  const states =
    ofType('state', 'restart', 'deleted').length > 0 &&
    html`<div class="states">${bars.map((bar) => stateBar(bar, scale))}${pins('restart', 'deleted')}</div>`;
  return html`<div class="row lane">
    <div class="name" title="${name}">${name}</div>
    <div class="track">${states}${captioned('action')}${captioned('event')}</div>
  </div>`;
}

function stateBar(bar: Bar, scale: Scale): Markup {
  // In a narrow bar, the delay of "CrashLoopBackOff 20s" says more than its first few letters.
  const [, words = bar.text, delay] = /^(.*) (\d[\d.hms]*[hms])$/.exec(bar.text) ?? [];
  const label = delay
    ? html`<span class="wordy">${words}&nbsp;</span><b>${delay}</b>`
    : html`<span class="words">${words}</span>`;
  const title = `${bar.text}: from ${offset(bar.fromMs)}${bar.toMs < scale.endMs ? ` for ${duration(bar.toMs - bar.fromMs)}` : ''}`;
  return html`<span class="state ${toneOf(bar.text)}" style="${span(bar, scale)}" title="${title}">${label}</span>`;
}

function pin(mark: Mark, scale: Scale): Markup {
  const place = percent(scale.at(mark.atMs));
  return html`<i class="pin ${mark.type}" style="left:${place}" title="${momentText(mark)}"></i>`;
}

function caption({ marks, from, to, side }: Caption): Markup {
  const reasons = new Set(marks.map(({ text }) => text.split(': ')[0]));
  const text = reasons.size === 1 ? marks.at(-1)?.text : [...reasons].join(', ');
  const place = `left:${percent(from)};width:${percent(to - from)}`;
  const title = marks.map(momentText).join('\n');
  return html`<span class="caption ${side}" style="${place}" title="${title}"><span>${text}</span></span>`;
}

function legend({ lanes, steps, gaps }: Timeline): Markup {
  const drawn = (type: Mark['type']): boolean => lanes.some(({ marks }) => marks.some((mark) => mark.type === type));
  const keys: [shown: boolean, className: string, meaning: string][] = [
    [steps.some(({ type }) => type === 'verify'), 'window', 'judged window'],
    [drawn('action'), 'pin action', 'our action'],
    [drawn('event'), 'pin event', 'event'],
    [drawn('restart'), 'pin restart', 'restart'],
    [drawn('deleted'), 'pin deleted', 'deleted'],
    [gaps.length > 0, 'gap', 'gap: the watch may have missed changes'],
  ];
  // A bar too narrow for its text is known only by its colour.
  const states = lanes.flatMap(({ marks }) => marks.filter(({ type }) => type === 'state'));
  for (const [tone, meaning] of Object.entries(toneMeanings)) {
    keys.push([states.some(({ text }) => toneOf(text) === tone), `swatch ${tone}`, meaning]);
  }
  return html`<figcaption>
    ${keys.map(([shown, className, meaning]) => shown && html`<span><i class="${className}"></i>${meaning}</span>`)}
  </figcaption>`;
}

/** Everything in the drawing, for those who cannot hover or cannot see it. */
function historyTable(check: CheckResult): Markup {
  const { timeline } = check;
  const outcome = (step: Step): string => {
    if (step.held) return 'held';
    return stepTone(step, check) === 'inconclusive' ? 'could not be seen' : 'did not hold';
  };
  const entries = [
    ...timeline.steps.map((step) => ({
      atMs: step.fromMs,
      cells: [step.type, `${step.name}: ${outcome(step)} at ${offset(step.toMs)}`],
    })),
    ...timeline.gaps.map((gap) => ({ atMs: gap.fromMs, cells: ['gap', `not observed until ${offset(gap.toMs)}`] })),
    ...historyOf(timeline).map((happening) => ({ atMs: happening.atMs, cells: [happening.lane, markText(happening)] })),
  ].toSorted((a, b) => a.atMs - b.atMs);
  const rows = entries.map(
    ({ atMs, cells }) =>
      html`<tr>
        ${[offset(atMs), ...cells].map((cell) => html`<td>${cell}</td>`)}
      </tr>`,
  );
  return html`<details class="history">
    <summary>As a list (${counted(entries.length, 'entry', 'entries')})</summary>
    <table>
      ${rows}
    </table>
  </details>`;
}

function momentText(mark: Mark): string {
  return `${offset(mark.atMs)} ${markText(mark)}`;
}

function stretchText({ fromMs, toMs }: Step): string {
  return `${offset(fromMs)} to ${offset(toMs)}`;
}

function span({ fromMs, toMs }: { fromMs: number; toMs: number }, scale: Scale): string {
  return `left:${percent(scale.at(fromMs))};width:${percent(Math.max(0, scale.at(toMs) - scale.at(fromMs)))}`;
}

function percent(value: number): string {
  return `${Number(value.toFixed(2))}%`;
}
