import { expect, type CustomObject, type Scene } from 'kube-relapse';
import { answerTo } from '../answers.ts';
import { defineKind } from '../custom-kinds.ts';
import { things } from '../custom-resources/schemas.ts';

export const selfHealIsOn = 'it is applied with selfHeal';
export const fieldIsRemoved = 'applying it without selfHeal removes that field';

/** Applies a nested object with selfHeal and these other fields, and then with the others alone. */
export async function verifyFieldIsRemoved(scene: Scene, others: { prune?: boolean }): Promise<void> {
  const { given, verify, send } = scene;
  const { object } = await defineKind(scene, things);
  const apply = (automated: object): Promise<CustomObject> =>
    send(object('thing', { spec: { automated } }), { apply: true });
  await given(selfHealIsOn, async () => {
    const { spec } = await apply({ ...others, selfHeal: true });
    expect(spec).toMatchObject({ automated: { selfHeal: true } });
  });

  const { message, reply } = await answerTo(scene, 'the second apply', () => apply(others));

  await verify(
    fieldIsRemoved,
    () => expect(message ?? reply?.spec, "the server's answer").toEqual({ automated: others }),
    {
      signature: () => message?.includes('spec.automated in body must be of type object: "null"') === true,
    },
  );
}
