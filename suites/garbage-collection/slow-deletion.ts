import {
  attempt,
  ConfigMap,
  eventually,
  stubWebhook,
  ValidatingWebhookConfiguration,
  type Reading,
  type Scene,
} from 'kube-relapse';

const configMaps = { apiGroups: [''], apiVersions: ['v1'], resources: ['configmaps'] };
const labels = { deletion: 'slow' };

/**
 * Has admission hold each deletion of a ConfigMap labelled `deletion: slow` for 8 s, and resolves to the webhook's calls.
 * No longer, since before 1.32 a collector that finds a new kind does nothing until all its requests are answered.
 */
export async function slowDownDeletion(scene: Scene): Promise<Reading<string[]>> {
  const { given, send, read, use, shortcut, namespace } = scene;
  shortcut("A slow webhook holds the collector's request, so that the race always goes the same way.");
  const stub = use(stubWebhook);
  // With Fail, a lost call would make the collector start afresh, and see the new owner.
  const common = { failurePolicy: 'Ignore', objectSelector: { matchLabels: labels } };
  const webhooks = [
    stub.webhook(namespace, 'stall/8', {
      ...common,
      timeoutSeconds: 25,
      rules: [{ ...configMaps, operations: ['DELETE'] }],
    }),
    stub.webhook(namespace, 'warn', {
      ...common,
      timeoutSeconds: 5,
      rules: [{ ...configMaps, operations: ['CREATE'] }],
    }),
  ];
  await send({ ...ValidatingWebhookConfiguration, metadata: { name: namespace }, webhooks });
  const probe = (): Promise<unknown> => send({ ...ConfigMap, metadata: { name: 'probe', labels } }, { dryRun: true });
  const isCalled = async (): Promise<boolean> => (await attempt(probe)).warnings.some((text) => text.includes('/warn'));
  await given('the webhook is in force', () => eventually(read('the webhook is called', isCalled), true));
  return read("the webhook's calls", () => stub.calls(namespace));
}
