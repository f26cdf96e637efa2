import { admissionPolicy, atLeast, check, eventually, expect, Ingress, kind, Service } from 'kube-relapse';
import type { Event, Watched } from 'kube-relapse';
import { ocpBug } from '../reports.ts';
import { openShift } from './platform.ts';

const Route = kind('route.openshift.io/v1', 'Route');
const judgement = 'an event says why it has no Route';

export default check(
  {
    id: 'openshift/ingress-without-route-gets-event',
    rule: 'An Ingress whose Exact path cannot become a Route gets an event that says so.',
    reports: [ocpBug(29354)],
    seconds: 2,
    kinds: [Route],
    needs: [openShift],
    faults: [
      admissionPolicy('openshift/faults/no-event.yaml', {
        name: 'no event',
        breaks: judgement,
        shows: /at least 1 with/,
      }),
    ],
  },
  async ({ verify, create, all, events, namespace }) => {
    await create(Service, 'web');
    const ingressWith = (pathType: string, name: string): Promise<Watched<Ingress>> => {
      const paths = [{ path: '/', pathType, backend: { service: { name: 'web', port: { number: 80 } } } }];
      const rules = [{ host: `${name}.${namespace}.invalid`, http: { paths } }];
      return create(Ingress, 'web', { metadata: { name }, spec: { rules } });
    };

    const ingress = await ingressWith('Exact', 'exact');

    const control = async (): Promise<void> => {
      await ingressWith('Prefix', 'prefix');
      await eventually(all(Route), atLeast(1, {}));
    };
    const saysWhy = atLeast<Event>(1, { message: expect.stringMatching(/exact path/i) });
    await verify(judgement, () => eventually(events(ingress, 'IncompleteIngressToRouteRules'), saysWhy, { control }));
  },
);
