import cliTruncate from 'cli-truncate';
import { createLogUpdate } from 'log-update';
import { duration } from '../base/durations.ts';
import type { CheckResult } from '../results/schema.ts';
import { inVerdictColour, paletteFor, type Palette } from './palette.ts';
import { inline } from './terminal-text.ts';
import { printable, withoutLogCommands } from './untrusted.ts';
import { verdictLabels, verdictSymbols } from './wording.ts';

const spinner = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const frameMs = 120;
const heartbeatMs = 15_000;
const slowestHeartbeatMs = 120_000;
const heartbeatLines = 5;

// oxlint-disable-next-line no-control-regex -- the escape character is what this looks for
const colourCode = /(\x1b\[(?:[0-4]|2[2-4]|3[1-79]|90)m)/;

interface Activity {
  readonly text: string;
  readonly since: number;
}

/** What a run is doing: a live block on a terminal, plain lines anywhere else. */
export class Progress {
  private readonly palette: Palette;
  private readonly live: ReturnType<typeof createLogUpdate> | undefined;
  private readonly steps = new Set<Activity>();
  private readonly waits = new Map<string, Activity>();
  private total = 0;
  private done = 0;
  private timer: NodeJS.Timeout | undefined;
  private stopped = false;
  private heartbeat = { at: Date.now(), afterMs: heartbeatMs, about: '' };

  constructor(private readonly stream: NodeJS.WriteStream = process.stdout) {
    this.palette = paletteFor(stream);
    // A pseudo-terminal that nobody has sized reports 0 columns.
    const interactive = stream.isTTY && stream.columns > 0 && !process.env.CI && process.env.TERM !== 'dumb';
    // Hiding the cursor would install signal handlers, and signals belong to whoever cleans up the cluster.
    this.live = interactive ? createLogUpdate(stream, { showCursor: true }) : undefined;
  }

  /** Prints above the live block. Line breaks and colours are kept; other control characters are spelled out. */
  say(line: string): void {
    const parts = line.split(colourCode).map((part, index) => {
      if (index % 2 === 0) return printable(part);
      return this.palette.isColorSupported ? part : '';
    });
    if (!this.stopped) this.live?.clear();
    this.stream.write(`${withoutLogCommands(parts.join(''))}\n`);
    this.draw();
  }

  async step<T>(title: string, work: () => Promise<T>): Promise<T> {
    const step = { text: inline(title), since: Date.now() };
    this.steps.add(step);
    if (!this.live) this.say(`… ${step.text}`);
    this.keepTicking();
    let symbol = this.palette.red(verdictSymbols.fail);
    try {
      const value = await work();
      symbol = this.palette.green(verdictSymbols.pass);
      return value;
    } finally {
      this.steps.delete(step);
      this.say(`${symbol} ${this.withElapsed(step)}`);
    }
  }

  /** Starts a new count of checks. */
  expect(total: number): void {
    this.total = total;
    this.done = 0;
  }

  /** With nothing to wait for, the check is in the queue, and is not shown. */
  waiting(key: string, what: string): void {
    if (!what) return void this.waits.delete(key);
    const text = `${inline(key)}: ${inline(what)}`;
    if (this.waits.get(key)?.text !== text) this.waits.set(key, { text, since: Date.now() });
    this.keepTicking();
  }

  finished(key: string, result: CheckResult): void {
    this.waits.delete(key);
    this.done += 1;
    const { verdict } = result;
    const label = `${verdictSymbols[verdict]} ${verdictLabels[verdict]}`.padEnd('? inconclusive'.length);
    const remarks = [
      verdict === 'skipped' ? inline(result.reason) : duration(result.durationMs),
      ...(result.subjectKind === 'cluster' || verdict === 'skipped' ? [] : [inline(result.subject)]),
      ...(result.firstAttempt ? ['second attempt'] : []),
    ];
    const remark = this.palette.dim(`(${remarks.join(', ')})`);
    this.say(`${inVerdictColour(this.palette, verdict, label)} ${inline(key)} ${remark}`);
  }

  putOff(key: string, { reason }: CheckResult): void {
    this.waits.delete(key);
    this.say(this.palette.dim(`↻ ${inline(key)} will be tried again when the cluster is quiet: ${inline(reason)}`));
  }

  /** Forgets the checks that were still running when a run was cut short. */
  abandonWaits(): void {
    this.waits.clear();
    this.expect(0);
  }

  /** Removes the live block for good. Lines can still be said afterwards. */
  stop(): void {
    if (this.stopped) return;
    this.stopped = true;
    clearInterval(this.timer);
    this.live?.clear();
  }

  private keepTicking(): void {
    if (this.timer || this.stopped) return;
    this.heartbeat.at = Date.now();
    this.timer = this.live ? setInterval(() => this.draw(), frameMs) : setInterval(() => this.beat(), heartbeatMs);
    this.timer.unref();
    this.draw();
  }

  private draw(): void {
    if (!this.live || this.stopped) return;
    const frame = this.palette.cyan(spinner[Math.floor(Date.now() / frameMs) % spinner.length]);
    // One row is for the count and one for the cursor: what scrolls off the screen cannot be erased.
    const room = Math.max(1, this.stream.rows - 2);
    const block = [...this.activityLines(room).map((line) => `${frame} ${line}`), ...this.count()];
    if (block.length === 0) this.live.clear();
    else this.live(block.map((line) => cliTruncate(line, Math.max(1, this.stream.columns - 1))).join('\n'));
  }

  private beat(): void {
    const about = this.activities()
      .map(({ text }) => text)
      .join('\n');
    if (!this.activities().some(({ since }) => Date.now() - since >= heartbeatMs / 3)) return;
    const unchanged = about === this.heartbeat.about;
    const afterMs = unchanged ? Math.min(this.heartbeat.afterMs * 2, slowestHeartbeatMs) : heartbeatMs;
    // Half a beat of slack, since a timer may fire a moment early.
    if (unchanged && Date.now() - this.heartbeat.at < afterMs - heartbeatMs / 2) return;
    this.heartbeat = { at: Date.now(), afterMs, about };
    const heading = ['Still waiting', ...this.count()].join('; ');
    this.say([`  ${heading}:`, ...this.activityLines(heartbeatLines).map((line) => `    ${line}`)].join('\n'));
  }

  private activities(): Activity[] {
    return [...this.steps, ...[...this.waits.values()].toSorted((a, b) => a.since - b.since)];
  }

  private activityLines(room: number): string[] {
    const all = this.activities().map((activity) => this.withElapsed(activity));
    return all.length <= room ? all : [...all.slice(0, room - 1), `and ${all.length - room + 1} more`];
  }

  private count(): string[] {
    if (this.total === 0 || this.waits.size === 0) return [];
    return [`${this.done} of ${this.total} checks done, ${this.waits.size} running`];
  }

  private withElapsed({ text, since }: Activity): string {
    return `${text} ${this.palette.dim(`(${duration(Date.now() - since)})`)}`;
  }
}
