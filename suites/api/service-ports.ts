import { expect, Service, type Scene } from 'kube-relapse';

export const servesUdp = 'a Service has the port 53/UDP';
export const bothPortsAreThere = 'the Service has both ports';

/** Adds a TCP port with a strategic merge patch, the kind that kubectl apply and Helm send. */
export async function verifyTcpPortIsAdded({ given, verify, create }: Scene, port: number): Promise<void> {
  const service = await create(Service, 'dns');
  await given(servesUdp, () => expect(portsOf(service.latest)).toEqual(['53/UDP']));

  const patched = await given(`a patch adds ${port}/TCP`, () =>
    service.patch({ spec: { ports: [{ name: 'tcp', port, protocol: 'TCP' }] } }, { type: 'strategic' }),
  );

  const ports = portsOf(patched);
  await verify(
    bothPortsAreThere,
    () => expect(ports, "the Service's ports").toEqual([`${port}/TCP`, '53/UDP'].toSorted()),
    {
      signature: () => ports.join() === '53/TCP',
    },
  );
}

function portsOf({ spec }: Service): string[] {
  return (spec?.ports ?? []).map(({ port, protocol }) => `${port}/${protocol}`).toSorted();
}
