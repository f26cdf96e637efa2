import { readFileSync } from 'node:fs';
import { textOf, type DumpFile } from './files.ts';

/** A kubelet with nothing to say reports every five minutes, give or take a half. */
const heartbeatMs = 8 * 60_000;

/** Only fields that are never set to a time in the future. */
const pastTime =
  /(lastHeartbeatTime|creationTimestamp|lastTimestamp|lastTransitionTime|renewTime|startedAt|finishedAt)"?: ?["']?(\d{4}-\d\d-\d\dT[\d:.]+Z)/g;

/** When a dump was taken, and how that is known. A file's own time changes when it is copied, so it is trusted last. */
export function captureOf(all: DumpFile[], files: DumpFile[]): { time: string; grounds: string } {
  const at = (ms: number, grounds: string): { time: string; grounds: string } => ({
    time: new Date(ms).toISOString().replace(/\.\d+/, ''),
    grounds,
  });
  const starts = all.filter(({ path }) => path.endsWith('/timestamp')).flatMap(startIn);
  if (starts.length > 0) return at(Math.min(...starts), 'as its timestamp file says');

  const { newest, heartbeat } = timesIn(files);
  const written = files.reduce((oldest, { modifiedMs }) => Math.min(oldest, modifiedMs), Date.now());
  const byObjects = at(newest, 'the latest time in its objects');
  const byFiles = at(written, 'when its files were written');
  if (heartbeat) return written >= heartbeat && written <= heartbeat + heartbeatMs ? byFiles : byObjects;
  const [, day, hour] = /support-bundle-(\d{4}-\d\d-\d\d)T(\d\d_\d\d_\d\d)/.exec(files[0]?.path ?? '') ?? [];
  const named = Date.parse(`${day}T${hour?.replaceAll('_', ':')}Z`);
  if (newest > (named || written)) return byObjects;
  return named ? at(named, 'as its name says, taken as UTC') : byFiles;
}

/** Go prints a time as 2026-01-02 15:04:05.123 +0100 CET. */
function startIn({ location }: DumpFile): number[] {
  const [, day, hour, zone] = /(\d{4}-\d\d-\d\d) ([\d:]{8})\S* ([-+]\d{4})/.exec(readFileSync(location, 'utf8')) ?? [];
  const time = Date.parse(`${day}T${hour}${zone}`);
  return time ? [time] : [];
}

function timesIn(files: DumpFile[]): { newest: number; heartbeat: number } {
  const hasNodes = files.some(({ path }) => /[/_]nodes[/.]/.test(path));
  const telling = files.filter(({ path }) => !hasNodes || /[/_](nodes|events|leases)[/.]/.test(path));
  const times = { newest: 0, heartbeat: 0 };
  for (const file of telling) {
    try {
      for (const text of textOf(file)) {
        for (const [, field, written = ''] of text.matchAll(pastTime)) {
          const time = Date.parse(written) || 0;
          times.newest = Math.max(times.newest, time);
          if (field === 'lastHeartbeatTime') times.heartbeat = Math.max(times.heartbeat, time);
        }
      }
    } catch {
      // The search meets the same file, and reports it.
    }
  }
  return times;
}
