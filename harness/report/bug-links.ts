import type { FoundBug } from '../results/found-bugs.ts';

/** A bug's links under what each leads to. Some bugs are known only by the pull request that fixed them. */
export function labelledLinks({ record, sightings }: FoundBug): [label: string, addresses: string[]][] {
  if (!record) {
    const reports = [...new Set(sightings.flatMap(({ check }) => check.reports))];
    return reports.length > 0 ? [['Report', reports]] : [];
  }
  const { report, fix } = record;
  if (!fix) return [['Report', [report]]];
  if (report === fix) return [['Report and fix', [report]]];
  return [
    ['Report', [report]],
    ['Fix', [fix]],
  ];
}
