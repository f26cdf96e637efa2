import { expect, test } from 'vitest';
import { relapse } from '../testing/terminal.ts';

test.each([
  'kubernetes#135628',
  '135628',
  'https://github.com/kubernetes/kubernetes/issues/135628',
  'selinux/failed-pod',
])('explain %s gives the symptom, the fixes and a check', async (name) => {
  const { code, output } = await relapse('explain', name);
  for (const words of ['Finished pods are reported', '1.34.4', 'reproduced', 'selinux/failed-pod-does-not-conflict'])
    expect(output).toContain(words);
  expect(code).toBe(0);
});

test.each([
  ['CVE-2025-5187', 0, 'kubernetes#133471'],
  ['129946', 0, 'kubernetes#129907'],
  ['https://github.com/kubernetes/kubernetes/pull/130496', 0, 'kubernetes#129907'],
  ['CVE-1999-0001', 2, 'That does not say that Kubernetes is free of it'],
  ['999999999', 2, 'as its report or its fix'],
  ['selinux/fialed', 2, 'Did you mean'],
])('explain %s exits %d', async (name, code, words) => {
  expect(await relapse('explain', name)).toEqual({ code, output: expect.stringContaining(words) });
});
