import { expect, test } from 'vitest';
import { anyChange, changedNode, departedPod, nodeChanges } from './wakers.ts';

const node = (metadata = {}, status = {}): any => ({ metadata: { name: 'a', ...metadata }, status });
const pod = (namespace: string, nodeName?: string): any => ({
  metadata: { namespace, name: 'p', uid: namespace },
  spec: { nodeName },
});
const modified = (object: any) => ({ type: 'MODIFIED', object });
const deleted = (object: any) => ({ type: 'DELETED', object });

test('a Node that comes, goes or is relabelled wakes a pod, even if the label is put back', () => {
  expect(changedNode([], [{ type: 'ADDED', object: node() }], nodeChanges)).toBe('a');
  expect(changedNode([node()], [deleted(node())], nodeChanges)).toBe('a');
  expect(changedNode([node()], [modified(node({ labels: { x: 'y' } })), modified(node())], nodeChanges)).toBe('a');
});

test('a heartbeat wakes none, and an annotation only where every change does', () => {
  const beat = (lastHeartbeatTime: string) => node({}, { conditions: [{ type: 'Ready', lastHeartbeatTime }] });
  expect(changedNode([beat('1')], [modified(beat('2'))], anyChange)).toBeUndefined();
  const annotated = [modified(node({ annotations: { x: 'y' } }))];
  expect(changedNode([node()], annotated, nodeChanges)).toBeUndefined();
  expect(changedNode([node()], annotated, anyChange)).toBe('a');
});

test("only a stranger's leaving a node before the binding counts", () => {
  const ours = pod('ours', 'a');
  expect(departedPod([deleted(pod('other', 'b')), modified(ours)], ours)).toBe('other/p');
  expect(departedPod([deleted(pod('other', 'b'))], ours)).toBe('other/p');
  expect(departedPod([modified(ours), deleted(pod('other', 'b'))], ours)).toBeUndefined();
  expect(departedPod([deleted(pod('other')), deleted(ours)], ours)).toBeUndefined();
});
