import { expect, test } from 'vitest';
import { findChecks, loadChecks } from '../catalogue/catalogue.ts';
import type { Recorder } from '../observe/recorder.ts';
import { listedBugs } from './known-bugs.ts';

const noPods = { recordingsOf: () => [] } as unknown as Recorder;

async function listedOn(id: string, cluster: object, node: object = {}) {
  const [check] = await loadChecks(findChecks({ folders: [], builtInChecks: true }).filter((one) => one.id === id));
  const nodes = [{ name: 'a', kubeletVersion: 'v1.33.7', ...node }];
  const identity = { version: 'v1.33.7', provider: 'existing' as const, server: '', context: '', nodes, ...cluster };
  const judgements = check.knownBugs!.flatMap(({ breaks }) => breaks);
  return [...new Set(judgements.flatMap((name) => listedBugs(check, name, identity, noPods)).map(({ bug }) => bug))];
}

test.for([
  ['containerd://2.2.0', ['containerd#13455']],
  ['containerd://2.3.3', ['containerd#13455']],
  ['containerd://2.2.7', []],
  ['containerd://2.1.5', []],
  ['cri-o://2.2.0', []],
] as const)("a variable that %s refuses is never the kubelet's bug", async ([runtime, bugs]) => {
  expect(await listedOn('kubelet/binary-secret-variable-starts', {}, { runtime })).toEqual(bugs);
});

test('an emulated minor brings back the bugs that none of its patches fixed', async () => {
  const id = 'cronjobs/unrecorded-job-adopted';
  expect(await listedOn(id, { version: 'v1.37.0' })).toEqual([]);
  expect(await listedOn(id, { version: 'v1.37.0', emulatedVersion: '1.36' })).toEqual(['kubernetes#136920']);
});
