import { expect, test } from 'vitest';
import { Pod } from '../kube/kinds.ts';
import { atLeast, gone, phase } from '../observe/states.ts';
import { handled } from '../worker/testing/fake-run.ts';
import { eventually } from './eventually.ts';
import { expect as judge } from './expect.ts';
import { never, stays } from './holds.ts';
import { judged, type Stage } from './testing/stage.ts';

const window = { within: 200, controlAfterwards: handled };

test.each<[string, (stage: Stage) => unknown]>([
  [
    'lapses were "unready, 0 restarts", but there should have been none',
    () => judge(['unready, 0 restarts'], 'lapses').toEqual([]),
  ],
  [
    'It held "53/TCP", but should have been "53/TCP" and "53/UDP"',
    () => judge(['53/TCP']).toEqual(['53/TCP', '53/UDP']),
  ],
  ['the log was empty, but should have contained "kept"', () => judge('', 'the log').toContain('kept')],
  ['the delay was 2, but should have been at least 9', () => judge(2, 'the delay').toBeGreaterThanOrEqual(9)],
  [
    'The request was refused with status 404 and message "not found", but should have been accepted',
    () => judge({ outcome: 'refused', status: 404, message: 'not found' }).toEqual({ outcome: 'accepted' }),
  ],
  [
    'It had status "False" and message "gone", but should have had status "True" and message containing "pods"',
    () =>
      judge({ type: 'Left', status: 'False', message: 'gone' }).toMatchObject({
        status: 'True',
        message: judge.stringContaining('pods'),
      }),
  ],
  [
    'Pod/web should have had spec.nodeName set within 0.2 s, but had spec.nodeName unset',
    ({ pod }) => eventually(pod, { spec: { nodeName: judge.any(String) } }, window),
  ],
  [
    'Pod/web should have been gone within 0.2 s, but was still there, with name "web" and phase "Running"',
    ({ pod }) => eventually(pod, gone, window),
  ],
  [
    'Pod/web should still have had status.phase "Failed", but had status.phase "Running"',
    ({ pod }) => stays(pod, phase('Failed')),
  ],
  [
    'Pods should never have been at least 1 with status.phase "Running", but showed status.phase "Running"',
    ({ all }) => never(all(Pod), atLeast<Pod>(1, phase('Running'))),
  ],
])('%s', async (observed, judgement) => {
  expect((await judged(judgement)).judgements).toMatchObject([{ verdict: 'fail', observed }]);
});

test('the reason and the last seen value keep the form that patterns match', async () => {
  const { judgements } = await judged(() => judge(['a']).toEqual([]));
  expect(judgements).toMatchObject([{ reason: "expected [ 'a' ] to deeply equal []", lastSeen: "[ 'a' ]" }]);
});
