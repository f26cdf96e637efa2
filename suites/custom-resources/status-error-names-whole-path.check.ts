import { check, expect } from 'kube-relapse';
import { answerTo } from '../answers.ts';
import { defineKind } from '../custom-kinds.ts';
import { kubernetesPull } from '../reports.ts';
import { things } from './schemas.ts';

export default check(
  {
    id: 'custom-resources/status-error-names-whole-path',
    rule: 'A refused write to the status of a custom resource names the field by its whole path.',
    reports: [kubernetesPull(123822)],
    seconds: 3,
    knownBugs: [{ bug: 'kubernetes#123822', breaks: 'the error names status.size' }],
  },
  async (scene) => {
    const { given, verify, place } = scene;
    const { object } = await defineKind(scene, things);
    const thing = await place.create(object('thing'));

    const { causes } = await answerTo(scene, 'a size of 0', () =>
      thing.patch({ status: { size: 0 } }, { subresource: 'status' }),
    );

    await given('it is refused as below the minimum', () =>
      expect(causes).toMatchObject([{ message: expect.stringContaining('greater than or equal to 1') }]),
    );
    await verify(
      'the error names status.size',
      () => expect(causes[0]?.field, 'the field at fault').toBe('status.size'),
      {
        signature: ({ value }) => value === 'size',
      },
    );
  },
);
