import { attempt, check, ConfigMap, eventually, expect, MutatingWebhookConfiguration, stubWebhook } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';

const rules = [{ apiGroups: [''], apiVersions: ['v1'], resources: ['configmaps'], operations: ['CREATE'] }];
const labels = { patch: 'malformed' };

export default check(
  {
    id: 'admission/malformed-patch-follows-failure-policy',
    rule: 'A mutating webhook whose failure policy is Ignore does not fail a request by sending an undecodable patch.',
    reports: [kubernetesPull(131627)],
    seconds: 3,
    needs: [stubWebhook],
    knownBugs: [{ bug: 'kubernetes#131627', breaks: 'the object is admitted' }],
  },
  async ({ given, verify, send, read, use, namespace }) => {
    const settings = { rules, failurePolicy: 'Ignore', timeoutSeconds: 5, objectSelector: { matchLabels: labels } };
    const webhooks = [use(stubWebhook).webhook(namespace, 'malformed', settings)];
    await send({ ...MutatingWebhookConfiguration, metadata: { name: namespace }, webhooks });
    const write = (): Promise<unknown> => send({ ...ConfigMap, metadata: { name: 'data', labels } }, { dryRun: true });
    const creation = read('creating an object', async () => {
      const answer = await attempt(write, { statuses: [500] });
      return { ...answer, webhookAnswered: answer.warnings.some((text) => text.includes('/malformed')) };
    });

    // A webhook that is out of reach is ignored too, so only a request that it answered says anything.
    const answered = await given('the webhook sends its patch', () => eventually(creation, { webhookAnswered: true }));

    await verify(
      'the object is admitted',
      () => expect(answered).toEqual({ outcome: 'accepted', webhookAnswered: true }),
      {
        signature: () => answered.status === 500 && answered.message?.includes('invalid character') === true,
      },
    );
  },
);
