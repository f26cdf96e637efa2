import { expect, test } from 'vitest';
import { causeIn } from './failed-start.ts';

test("a Go program's complaint is shown without its stack or its usage", () => {
  const stack = Array.from({ length: 20 }, (_, line) => `main.step${line}\n\tapp/step.go:${line}`);
  const complaint = 'error: error execution phase wait-control-plane: the API server never answered';
  expect(causeIn(['I0101 starting', complaint, ...stack].join('\n'))).toBe(complaint);
  expect(causeIn('flag provided but not defined: -feature-gates\nUsage:\n  etcd [flags]')).toBe(
    'flag provided but not defined: -feature-gates',
  );
});
