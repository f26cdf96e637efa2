import { expect, Service, type Scene } from 'kube-relapse';
import type { StandInNode } from './stand-in-node.ts';

export const saysNothingOfHints = 'the log says nothing of its hints';

/** Creates the Service "idle", which asks for no topology, and judges what kube-proxy logs about it. */
export async function verifyNoWordOfHints({ given, verify, create }: Scene, node: StandInNode): Promise<void> {
  const address = `"${(await create(Service, 'idle')).latest.spec?.clusterIP}:`;
  await given('a later Service works', node.catchUp);
  const log = await node.log();
  await given('the log is at level 2', () => expect(log, "kube-proxy's log").toContain('Reloading service nftables'));

  const lines = log.split('\n').filter((line) => line.includes(address) && line.includes('topology hints'));
  await verify(saysNothingOfHints, () => expect(lines.slice(0, 2), 'the first lines about its hints').toEqual([]), {
    signature: () => lines.some((line) => line.includes('Ignoring same-zone topology hints')),
  });
}
