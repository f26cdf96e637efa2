import type { Orders, Visit, Write } from '../../fixtures/webhook/witness.ts';
import type { Scene } from '../check/scene.ts';
import { webhookPod, webhookPodName } from '../check/stub-webhook.ts';
import { eventually } from '../judge/eventually.ts';
import { Inconclusive } from '../judge/outcomes.ts';
import { ConfigMap, ValidatingWebhookConfiguration } from '../kube/kinds.ts';
import { portForward } from '../kube/streams.ts';
import { timeouts } from '../observe/timeouts.ts';

export type { Write };

/** As in fixtures/webhook/stub-webhook.yaml. */
const reportPort = 10251;

const canaryLabel = 'kube-relapse.io/canary';

/** What every program writes while it runs, and requests that only ask a question. */
const bookkeeping = ['leases', 'events', 'subjectaccessreviews', 'selfsubjectaccessreviews', 'tokenreviews'];

/**
 * Every write of one service account, wherever it goes. Labels and owners cannot tell what an operator made, since the
 * bug is often that they are missing. So a webhook that matches only that account notes them, and can refuse them.
 */
export class WriteLog {
  readonly writes: Write[] = [];
  private readonly visit: Visit = { has: 0 };
  private ordersGiven = 0;

  private constructor(
    private readonly url: string,
    private readonly sendCanary: () => Promise<unknown>,
  ) {}

  static async open(scene: Scene, user: string): Promise<WriteLog> {
    const { cluster, namespace, send, read, use, uniqueName, place } = scene;
    const path = `/witness/${namespace}`;
    const forward = await portForward(
      cluster.client,
      { namespace: cluster.shared.namespace, pod: webhookPodName },
      reportPort,
    );
    place.recorder.stopped.addEventListener('abort', () => forward.close());
    const canary = uniqueName('witness');
    const manifest = { ...ConfigMap, metadata: { name: canary, namespace, labels: { [canaryLabel]: 'true' } } };
    const log = new WriteLog(`http://127.0.0.1:${forward.port}${path}`, () =>
      cluster.client.create(manifest, { dryRun: true }),
    );
    // The witness drops orders that are not repeated.
    const timer = setInterval(() => void (log.visit.orders && log.ask().catch(() => undefined)), timeouts.event);
    place.recorder.stopped.addEventListener('abort', () => clearInterval(timer));

    const { clientConfig, ...usual } = use(webhookPod).webhook(namespace, 'allow', {});
    const expression =
      `request.userInfo.username == '${user}' && !(request.resource.resource in ${JSON.stringify(bookkeeping)})` +
      ` && !(has(request.subResource) && request.subResource == 'token') || has(request.name) && request.name == '${canary}'`;
    const webhook = {
      ...usual,
      name: 'witness.kube-relapse.io',
      clientConfig: { ...clientConfig, service: clientConfig.service && { ...clientConfig.service, path } },
      namespaceSelector: undefined,
      rules: [{ apiGroups: ['*'], apiVersions: ['*'], resources: ['*/*'], operations: ['CREATE', 'UPDATE', 'DELETE'] }],
      matchConditions: [{ name: 'the-operator', expression }],
      // A run that is killed must not take the operator with it.
      failurePolicy: 'Ignore',
    };
    await send<ValidatingWebhookConfiguration>({
      ...ValidatingWebhookConfiguration,
      metadata: { name: canary },
      webhooks: [webhook],
    });
    await eventually(
      read("the API server calls the run's webhook", () => log.isListening()),
      true,
    );
    return log;
  }

  /** A webhook that was started again, or can no longer be called, would make any operator look quiet. */
  async requireListening(): Promise<void> {
    if (!(await this.isListening()))
      throw new Inconclusive(
        "the API server has stopped calling the run's webhook, so the operator's writes went unseen",
      );
  }

  /** Resolves to the writes that are new since the last look. */
  async look(): Promise<Write[]> {
    const fresh = (await this.fetch()).filter(({ dryRun }) => !dryRun);
    this.writes.push(...fresh);
    return fresh;
  }

  /** With no orders, every write is let through again. */
  async order(orders?: Omit<Orders, 'id'>): Promise<void> {
    this.visit.orders = orders && { ...orders, id: ++this.ordersGiven };
    // What comes back is asked for again by the next look.
    await this.ask();
  }

  private async isListening(): Promise<boolean> {
    await this.sendCanary();
    return (await this.fetch()).some(({ metadata }) => metadata.labels?.[canaryLabel]);
  }

  private async fetch(): Promise<Write[]> {
    const fresh = await this.ask();
    if (fresh[0] && fresh[0].number !== this.visit.has + 1)
      throw new Inconclusive('the operator wrote faster than its writes could be read');
    this.visit.has += fresh.length;
    return fresh;
  }

  private async ask(): Promise<Write[]> {
    const ask = (): Promise<Response> =>
      fetch(this.url, {
        method: 'POST',
        body: JSON.stringify(this.visit),
        signal: AbortSignal.timeout(timeouts.operator),
      });
    // The tunnel may have closed just as it was to be used again.
    return (await (await ask().catch(ask)).json()) as Write[];
  }
}

export function labelOf({
  kind,
  metadata: { namespace, name, generateName },
}: Pick<Write, 'kind' | 'metadata'>): string {
  return `${kind} ${namespace ? `${namespace}/` : ''}${generateName ? `${generateName}*` : name}`;
}

export function describeWrite(write: Write): string {
  return `${write.operation.toLowerCase()} ${labelOf(write)}`;
}
