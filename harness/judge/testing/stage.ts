import { expect } from 'vitest';
import type { LoadedCheck } from '../../check/check.ts';
import type { Scene } from '../../check/scene.ts';
import { Pod } from '../../kube/kinds.ts';
import type { Watched } from '../../sandbox/watched.ts';
import { fakeRun } from '../../worker/testing/fake-run.ts';

export type Stage = Awaited<ReturnType<typeof fakeRun>> & Scene & { pod: Watched<Pod> };

/** The result of a check that begins with a running pod. */
export async function staged(body: (stage: Stage) => Promise<unknown>, metadata?: Partial<LoadedCheck>) {
  const run = await fakeRun();
  return run.play(async (scene) => {
    const pod = await scene.create(Pod, 'web', { status: { phase: 'Running' } });
    await body({ ...run, ...scene, pod });
  }, metadata);
}

/** The same, with this one judgement. */
export function judged(judge: (stage: Stage) => unknown) {
  return staged((stage) => stage.verify('the rule', () => judge(stage)));
}

export const outcome = (verdict: string, reason: string) => ({ verdict, reason: expect.stringContaining(reason) });
