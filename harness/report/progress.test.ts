import { stripVTControlCharacters } from 'node:util';
import stringWidth from 'string-width';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { sampleCheck } from '../results/testing/samples.ts';
import { Progress } from './progress.ts';
import { actingCharacters, hostile, logCommand } from './testing/hostile.ts';

function progressOn(screen: { isTTY?: boolean; columns?: number; rows?: number } = {}) {
  const writes: string[] = [];
  const stream = { ...screen, write: (text: string) => writes.push(text) };
  return { progress: new Progress(stream as unknown as NodeJS.WriteStream), writes };
}

const terminal = { isTTY: true, columns: 40, rows: 8 };

beforeEach(() => {
  vi.useFakeTimers();
  for (const name of ['CI', 'NO_COLOR', 'FORCE_COLOR', 'TERM']) vi.stubEnv(name, '');
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

describe('in a log', () => {
  it('prints the start and end of overlapping steps, and passes their outcomes on', async () => {
    const { progress, writes } = progressOn();
    const slow = progress.step('Create', () => new Promise((resolve) => setTimeout(resolve, 12_000, 'cluster')));
    await expect(progress.step('Build', () => Promise.reject(new Error('no engine')))).rejects.toThrow('no engine');
    await vi.advanceTimersByTimeAsync(12_000);
    expect(await slow).toBe('cluster');
    expect(writes).toEqual(['… Create\n', '… Build\n', '✗ Build (0.0s)\n', '✓ Create (12s)\n']);
  });

  it('says what it waits for, less often while nothing changes', () => {
    const { progress, writes } = progressOn();
    progress.expect(2);
    progress.waiting('pods/a', 'the pod runs');
    vi.advanceTimersByTime(120_000);
    expect(writes.map((text) => /\((.*)\)/.exec(text)?.[1])).toEqual(['15s', '45s', '1m 45s']);
    progress.waiting('pods/a', 'the pod goes away');
    vi.advanceTimersByTime(15_000);
    expect(writes[3]).toContain('pods/a: the pod goes away');
    progress.finished('pods/a', sampleCheck());
    vi.advanceTimersByTime(300_000);
    expect(writes.slice(4)).toEqual(['✓ pass         pods/a (1.5s)\n']);
  });

  it('keeps hostile text inert', async () => {
    const { progress, writes } = progressOn();
    progress.say(hostile);
    await progress.step(hostile, async () => {});
    progress.waiting(hostile, hostile);
    vi.advanceTimersByTime(15_000);
    progress.finished(hostile, sampleCheck({ verdict: 'skipped', reason: hostile }));
    expect(writes.join('')).not.toMatch(actingCharacters);
    expect(writes.join('')).not.toMatch(logCommand);
  });
});

describe('on a terminal', () => {
  it('draws no more than fits the screen, and nothing once stopped', () => {
    const { progress, writes } = progressOn(terminal);
    progress.expect(30);
    for (let index = 0; index < 30; index++) progress.waiting(`pods/${index}`, '起動を待っています'.repeat(10));
    vi.advanceTimersByTime(500);
    const frame = stripVTControlCharacters(writes.at(-1)!).split('\n');
    expect(frame).toHaveLength(terminal.rows);
    expect(Math.max(...frame.map((line) => stringWidth(line)))).toBeLessThan(terminal.columns);
    expect(frame.join('\n')).toContain('and 25 more');
    progress.stop();
    expect(stripVTControlCharacters(writes.at(-1)!)).toBe('');
    expect(vi.getTimerCount()).toBe(0);
  });

  it('is plain when CI is set, and has no colour with NO_COLOR', async () => {
    vi.stubEnv('CI', 'true');
    vi.stubEnv('NO_COLOR', '1');
    const { progress, writes } = progressOn(terminal);
    await progress.step('Create', async () => {});
    expect(writes).toEqual(['… Create\n', '✓ Create (0.0s)\n']);
  });
});

it('does not keep the process alive', () => {
  vi.useRealTimers();
  const timers = () => process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length;
  const before = timers();
  const { progress } = progressOn();
  progress.waiting('pods/a', 'the pod runs');
  expect(timers()).toBe(before);
  progress.stop();
});
