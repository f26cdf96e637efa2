import { check, expect } from 'kube-relapse';
import { answerTo } from '../answers.ts';
import { defineKind } from '../custom-kinds.ts';
import { things } from '../custom-resources/schemas.ts';
import { kubernetesPull } from '../reports.ts';

export default check(
  {
    id: 'cel/each-rule-keeps-its-field-path',
    rule: "One rule's fieldPath does not change the field that another rule's error names.",
    reports: [kubernetesPull(123475)],
    seconds: 3,
    knownBugs: [{ bug: 'kubernetes#123475', breaks: 'each error names its own field' }],
  },
  async (scene) => {
    const { given, verify, send } = scene;
    const { object } = await defineKind(scene, things);

    const flat = object('flat', { spec: { width: 0, height: 0 } });
    const { causes } = await answerTo(scene, 'an invalid object', () => send(flat, { dryRun: true }));

    await given('both rules are broken', () =>
      expect(causes.map(({ message }) => message)).toEqual([
        expect.stringContaining('too narrow'),
        expect.stringContaining('too low'),
      ]),
    );
    const fields = causes.map(({ field }) => field);
    await verify(
      'each error names its own field',
      () => expect(fields, 'the fields at fault').toEqual(['spec.width', 'spec.height']),
      {
        signature: () => fields[1] === 'spec.width.height',
      },
    );
  },
);
