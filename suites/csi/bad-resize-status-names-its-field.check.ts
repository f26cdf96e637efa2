import { attempt, check, expect, PersistentVolumeClaim } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { resizeTracking } from './expansion.ts';

const judgement = 'the refusal names allocatedResourceStatuses';

export default check(
  {
    id: 'csi/bad-resize-status-names-its-field',
    rule: "The refusal of a claim's unknown resize status names the field that holds it.",
    reports: [kubernetesIssue(131045)],
    seconds: 1,
    fixtures: ['csi/claim-user.yaml'],
    needs: [resizeTracking],
    knownBugs: [{ bug: 'kubernetes#131045', breaks: judgement }],
  },
  async ({ given, verify, create, uniqueName }) => {
    const claim = await create(PersistentVolumeClaim, 'data', { spec: { storageClassName: uniqueName('none') } });

    const status = { allocatedResourceStatuses: { storage: 'NoSuchStatus' } };
    const write = await attempt(() => claim.patch({ status }, { subresource: 'status', dryRun: true }));

    await given('the status is refused as invalid', () =>
      expect(write).toMatchObject({ outcome: 'refused', status: 422 }),
    );
    const fields = write.causes?.map(({ field }) => field) ?? [];
    await verify(
      judgement,
      () =>
        expect(fields, 'the fields at fault').toEqual([expect.stringMatching(/^status\.allocatedResourceStatuses\b/)]),
      {
        signature: () => fields.includes('status.allocatedResourceStatus'),
      },
    );
  },
);
