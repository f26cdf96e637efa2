import { randomInt } from 'node:crypto';
import { check, eventually, expect, never, replay, Service, type Watched } from 'kube-relapse';
import { ocpBug } from '../reports.ts';
import { microShift } from './platform.ts';

const judgement = 'it gets no address';
const withAddress = { status: { loadBalancer: { ingress: expect.any(Array) } } };

export default check(
  {
    id: 'openshift/other-balancers-service-left-alone',
    rule: "MicroShift's own load balancer leaves a Service with a loadBalancerClass alone.",
    reports: [ocpBug(30833)],
    seconds: 3,
    needs: [microShift],
    faults: [
      replay(Service, {
        name: 'it gets the address of the node',
        breaks: judgement,
        shows: /ingress/,
        edit(service) {
          if (service.spec?.loadBalancerClass) service.status = { loadBalancer: { ingress: [{ ip: '192.0.2.1' }] } };
        },
      }),
    ],
  },
  async ({ verify, create }) => {
    // The balancer gives each port to one Service of the whole cluster.
    const firstPort = randomInt(20_000, 29_999);
    const service = (name: string, port: number, loadBalancerClass?: string): Promise<Watched<Service>> =>
      create(Service, 'web', {
        metadata: { name },
        spec: { ports: [{ port }], ...(loadBalancerClass && { loadBalancerClass }) },
      });

    const classed = await service('classed', firstPort, 'kube-relapse.io/other');

    // The balancer has one worker, so it comes to this Service after the other.
    const control = async (): Promise<unknown> => eventually(await service('plain', firstPort + 1), withAddress);
    await verify(judgement, () => never(classed, withAddress, { control }));
  },
);
