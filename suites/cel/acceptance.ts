import { expect, type Scene } from 'kube-relapse';
import { answerTo } from '../answers.ts';
import { uniqueCrd } from '../custom-kinds.ts';
import { things } from '../custom-resources/schemas.ts';

export const crdIsAccepted = 'the CRD is accepted';
export const overBudget = 'estimated rule cost exceeds budget';

/** Dry-runs the fixture's two CRDs: a control that says the same in another way, and the one under judgement. */
export async function verifyCrdIsAccepted(scene: Scene, { bugSays }: { bugSays: string }): Promise<void> {
  const { given, verify, send } = scene;
  const dryRun = (name: string): Promise<unknown> => send(uniqueCrd(scene, name), { dryRun: true });
  await given('an equivalent CRD is accepted', () => dryRun('controls.checks.kube-relapse.io'));

  const answer = await answerTo(scene, 'the CRD', () => dryRun(things));

  await verify(crdIsAccepted, () => expect(answer).toEqual({ outcome: 'accepted' }), {
    signature: () => answer.message?.includes(bugSays) === true,
  });
}
