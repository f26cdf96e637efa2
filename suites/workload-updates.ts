import { attempt, expect, type KubeObject, type Scene, type Watched } from 'kube-relapse';

export const reportedOnce = 'the mistake is reported once';

export async function verifyMistakeReportedOnce(
  { given, verify }: Scene,
  workload: Watched<KubeObject>,
): Promise<void> {
  const update = await attempt(() => workload.patch({ spec: { minReadySeconds: -1 } }, { dryRun: true }));
  const fields = update.causes.map(({ field }) => field);

  await given('a negative minReadySeconds is refused', () => expect(fields).toContain('spec.minReadySeconds'));
  await verify(reportedOnce, () => expect(fields, 'the fields at fault').toEqual(['spec.minReadySeconds']), {
    signature: () => fields.length === 2 && fields[0] === fields[1],
  });
}
