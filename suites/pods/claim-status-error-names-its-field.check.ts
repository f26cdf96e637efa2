import { check, expect, Pod } from 'kube-relapse';
import { answerTo } from '../answers.ts';
import { kubernetesPull } from '../reports.ts';
import { podStatusWrites } from './access.ts';
import { podClaims, resourceClaims } from './claims.ts';

const judgement = 'the error names resourceClaimName';
const entry = 'status.resourceClaimStatuses[0]';

export default check(
  {
    id: 'pods/claim-status-error-names-its-field',
    rule: "A pod's status that is refused over the name of a ResourceClaim is blamed on the field that holds that name.",
    reports: [kubernetesPull(137321)],
    seconds: 1,
    needs: [podClaims, podStatusWrites],
    fixtures: ['pods/unscheduled.yaml'],
    knownBugs: [{ bug: 'kubernetes#137321', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, create } = scene;
    const pod = await create(Pod, 'unscheduled', { spec: { resourceClaims } });
    const status = { resourceClaimStatuses: [{ name: 'device', resourceClaimName: 'Not_A_Name' }] };

    const { causes } = await answerTo(scene, 'an invalid name', () =>
      pod.patch({ status }, { subresource: 'status', dryRun: true }),
    );

    await given('it is refused for that name alone', () =>
      expect(causes).toMatchObject([{ message: expect.stringContaining('RFC 1123 subdomain') }]),
    );
    await verify(judgement, () => expect(causes[0]?.field, 'the field at fault').toBe(`${entry}.resourceClaimName`), {
      signature: ({ value }) => value === `${entry}.name`,
    });
  },
);
