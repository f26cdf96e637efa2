import { aside } from '../judge/step-context.ts';
import type { KubeClient } from '../kube/client.ts';
import { kindOf, MutatingWebhookConfiguration, ValidatingWebhookConfiguration } from '../kube/kinds.ts';
import { pointerTo } from '../sandbox/ledger.ts';
import type { Place } from '../sandbox/place.ts';

/**
 * A change can crash an operator for good, and with it the webhook that the undoing has to pass. So for that one write,
 * the API server is told to go on without an answer.
 */
export class OwnWebhook {
  private readonly borrowed = new Set<string>();

  /** `place` is the operator's namespace. A webhook that is served from any other is left alone. */
  constructor(
    private readonly client: KubeClient,
    private readonly place: Place,
  ) {}

  /** Resolves to the way to put it back. */
  async setAside(name: string): Promise<() => Promise<unknown>> {
    const { client, place, borrowed } = this;
    const kinds = [ValidatingWebhookConfiguration, MutatingWebhookConfiguration];
    for (const { webhooks = [], ...found } of (await Promise.all(kinds.map((kind) => client.list({ kind })))).flat()) {
      const index = webhooks.findIndex(
        (one) => one.name === name && one.clientConfig.service?.namespace === place.namespace,
      );
      if (index < 0) continue;
      const path = ['webhooks', String(index), 'failurePolicy'];
      const configuration = await place.watchClusterWide(kindOf(found), found.metadata.name ?? '');
      if (!borrowed.has(configuration.label)) await place.borrow(configuration, path);
      borrowed.add(configuration.label);
      const set = (value: string): Promise<unknown> =>
        aside(() => configuration.patch([{ op: 'add', path: pointerTo(path), value }], { type: 'json' }));
      await set('Ignore');
      return () => set('Fail');
    }
    return async () => undefined;
  }
}

/** The webhook that could not be called, if that is what a refusal says. */
export function unreachableWebhook(message: string = ''): string | undefined {
  return /failed calling webhook "([^"]+)"/.exec(message)?.[1];
}
