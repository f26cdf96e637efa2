import {
  attempt,
  ConfigMap,
  eventually,
  stubWebhook,
  ValidatingWebhookConfiguration,
  type Reading,
  type Scene,
  type StubWebhook,
} from 'kube-relapse';

type Requests = Parameters<StubWebhook['webhook']>[2];

const probes: Requests = {
  rules: [{ apiGroups: [''], apiVersions: ['v1'], resources: ['configmaps'], operations: ['CREATE'] }],
  objectSelector: { matchLabels: { probe: 'true' } },
};

/** Has admission hold these requests, so that a check can act before they land. Resolves to the webhook's calls. */
export async function holdRequests(scene: Scene, seconds: number, requests: Requests): Promise<Reading<string[]>> {
  const { given, send, read, use, shortcut, namespace } = scene;
  shortcut("A slow webhook holds the controller's request, so that the check can act before it lands.");
  const stub = use(stubWebhook);
  // With Fail, a lost call would make the controller start afresh, and see the present state.
  const webhooks = [
    stub.webhook(namespace, `stall/${seconds}`, { ...requests, failurePolicy: 'Ignore', timeoutSeconds: 25 }),
    stub.webhook(namespace, 'warn', { ...probes, failurePolicy: 'Ignore', timeoutSeconds: 5 }),
  ];
  await send({ ...ValidatingWebhookConfiguration, metadata: { name: namespace }, webhooks });
  const metadata = { name: 'probe', labels: probes.objectSelector?.matchLabels };
  const probe = (): Promise<unknown> => send({ ...ConfigMap, metadata }, { dryRun: true });
  const isCalled = async (): Promise<boolean> => (await attempt(probe)).warnings.some((text) => text.includes('/warn'));
  await given('the webhook is in force', () => eventually(read('the webhook is called', isCalled), true));
  return read("the webhook's calls", () => stub.calls(namespace));
}
