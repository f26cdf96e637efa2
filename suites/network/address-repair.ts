import { Event, IPAddress, need, served, stays, timeouts, type Need, type Reading, type Scene } from 'kube-relapse';
import { holdRequests } from '../slow-admission.ts';

export const noWarning = 'no warning is given about the address';

export const addressesFixture = 'network/addresses.yaml';

const addressObjects = served(IPAddress, 'Use Kubernetes 1.33 or later.');

export const addressWarnings: Need<void> = need({
  name: 'a view of the events about IPAddresses',
  permissions: [{ verb: 'list', resource: 'events' }],
  find: (cluster) => cluster.find(addressObjects),
});

/** A Service's address is reserved before admission, so the server's repair loop has this long to come across it. */
export function holdServiceWrites(scene: Scene, operation: string, seconds: number): Promise<Reading<string[]>> {
  return holdRequests(scene, seconds, {
    rules: [{ apiGroups: [''], apiVersions: ['v1'], resources: ['services'], operations: [operation] }],
  });
}

export function verifyNoAddressWarning({ verify, read, cluster, namespace }: Scene): Promise<boolean> {
  // The events about a cluster-wide object are kept in this namespace.
  const scope = { kind: Event, namespace: 'default', fieldSelector: 'type=Warning,involvedObject.kind=IPAddress' };
  const warnings = read("the warnings about the Service's addresses", async () =>
    (await cluster.client.list(scope)).flatMap(({ reason, message }) =>
      message?.includes(` ${namespace}/`) ? `${reason}: ${message}` : [],
    ),
  );
  return verify(noWarning, () => stays(warnings, [], { during: timeouts.event }), {
    signature: () => warnings.latest.some((warning) => warning.startsWith('IPAddressWrongReference')),
  });
}
