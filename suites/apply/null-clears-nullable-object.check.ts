import { check, expect, type CustomObject } from 'kube-relapse';
import { answerTo } from '../answers.ts';
import { defineKind } from '../custom-kinds.ts';
import { things } from '../custom-resources/schemas.ts';
import { kubernetesPull } from '../reports.ts';

const judgement = 'applying null clears the object';

export default check(
  {
    id: 'apply/null-clears-nullable-object',
    rule: 'Apply can set a nullable object inside a custom resource to null, even if that object has a required field.',
    reports: [kubernetesPull(140294)],
    seconds: 2,
    knownBugs: [
      { bug: 'kubernetes#140294', breaks: judgement },
      { bug: 'microshift/kubernetes#140294', breaks: judgement },
    ],
  },
  async (scene) => {
    const { given, verify, send } = scene;
    const { object } = await defineKind(scene, things);
    const apply = (backup: object | null): Promise<CustomObject> =>
      send(object('thing', { spec: { backup } }), { apply: true });
    await given('it is applied with a backup', async () =>
      expect((await apply({ schedule: 'daily' })).spec).toEqual({ backup: { schedule: 'daily' } }),
    );

    const { message, reply } = await answerTo(scene, 'the second apply', () => apply(null));

    await verify(judgement, () => expect(message ?? reply?.spec, "the server's answer").toEqual({ backup: null }), {
      signature: () => message?.includes('spec.backup.schedule: Required value') === true,
    });
  },
);
