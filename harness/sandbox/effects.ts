import { setTimeout as sleep } from 'node:timers/promises';
import { KubeClient } from '../kube/client.ts';
import { Pod } from '../kube/kinds.ts';
import { portForward } from '../kube/streams.ts';
import { handshakeWith, type Handshake } from '../kube/tls-handshake.ts';
import { timeouts } from '../observe/timeouts.ts';

/** How an operator's pod answers a TLS handshake. It is data, so that `clean` can look for it from the ledger alone. */
export interface TlsEffect {
  namespace: string;
  labelSelector: string;
  port: number;
  handshake: Handshake;
}

/** An operator that a change restarted may be sitting out the kubelet's back-off. */
const downMs = 180_000;
/** One that answers, and has not followed its object by then, has lost the change. */
const wrongMs = 20_000;
/** The changes before the last pass through the right answer too. */
const steadyMs = 2000;

export async function handshakeOf(
  client: KubeClient,
  { namespace, labelSelector, port }: Omit<TlsEffect, 'handshake'>,
): Promise<Handshake> {
  const pods = await client.list({ kind: Pod, namespace, labelSelector });
  const pod = pods.find(({ metadata, status }) => status?.phase === 'Running' && !metadata.deletionTimestamp);
  if (!pod) return 'not serving';
  const forward = await portForward(client, { namespace, pod: pod.metadata.name ?? '' }, port);
  return handshakeWith(forward.port).finally(() => forward.close());
}

/** Throws, with the remedy, unless the effect is seen again. */
export async function requireEffect(client: KubeClient, effect: TlsEffect, timeoutScale: number): Promise<void> {
  const { namespace, labelSelector, port, handshake } = effect;
  const began = Date.now();
  let seen: { answer?: Handshake; since: number } = { since: began };
  for (;;) {
    const answer = await handshakeOf(client, effect);
    if (answer !== seen.answer) seen = { answer, since: Date.now() };
    const lasted = Date.now() - seen.since;
    if (answer === handshake && lasted >= steadyMs) return;
    const isLost = answer !== handshake && answer !== 'not serving' && lasted > wrongMs * timeoutScale;
    if (isLost || Date.now() - began > downMs * timeoutScale) {
      throw new Error(
        `the object has its old value again, but port ${port} of the operator gives "${answer}" where it gave "${handshake}". ` +
          `Restart the operator with: kubectl --namespace ${namespace} delete pod --selector ${labelSelector}; then run relapse clean`,
      );
    }
    await sleep(timeouts.poll);
  }
}
