import { check, Deployment, expect } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';

export default check(
  {
    id: 'api/unset-timestamp-left-out',
    rule: "A pod template's unset creationTimestamp is left out, and is not served as a null that the published schema forbids.",
    reports: [kubernetesIssue(109427)],
    seconds: 1,
    knownBugs: [{ bug: 'kubernetes#109427', breaks: 'the template has no creationTimestamp' }],
  },
  async ({ given, verify, send, manifest }) => {
    const { spec } = await given('a Deployment is accepted', () => send(manifest(Deployment, 'web'), { dryRun: true }));

    const metadata = spec?.template.metadata;
    await given("the answer has the template's metadata", () => expect(metadata?.labels).toMatchObject({ app: 'web' }));
    await verify(
      'the template has no creationTimestamp',
      () => expect(metadata?.creationTimestamp, 'creationTimestamp').toBeUndefined(),
      {
        signature: ({ value }) => value === null,
      },
    );
  },
);
