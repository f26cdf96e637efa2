import { expect, test } from 'vitest';
import { reportedLast, secondsBetween } from './retries.ts';

function pod(uid: string, failedAt?: string) {
  const containerStatuses = [{ state: { terminated: { finishedAt: `2026-01-01T${failedAt}Z` } } }];
  return { metadata: { uid }, status: failedAt ? { phase: 'Failed', containerStatuses } : { phase: 'Running' } } as any;
}

test('the delay counts from the failure reported last, even if another pod ended later', () => {
  const snapshots = [
    [pod('a'), pod('b')],
    [pod('a', '04:49:11'), pod('b')],
    [pod('a', '04:49:11'), pod('b', '04:49:08')],
  ];
  const retry = { metadata: { creationTimestamp: '2026-01-01T04:59:08Z' } } as any;

  expect(secondsBetween(reportedLast(snapshots), retry)).toBe(600);
});

test('a record that shows no pod on its way to failing gives no answer', () => {
  expect(() => reportedLast([[], [pod('a', '04:49:11')]])).toThrow('does not show which pod failed last');
});

test('a pod that the kubelet rejected gives no delay', () => {
  const rejected = { metadata: { name: 'first' }, status: { phase: 'Failed', reason: 'OutOfpods' } } as any;
  expect(() => secondsBetween(rejected, pod('next'))).toThrow('the pod first does not show when its containers ended');
});
