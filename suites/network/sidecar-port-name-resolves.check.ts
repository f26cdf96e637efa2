import { atLeast, check, condition, EndpointSlice, eventually, Pod, Service, type Collection } from 'kube-relapse';
import { sidecars } from '../features.ts';
import { kubernetesIssue } from '../reports.ts';

const judgement = "the EndpointSlice has the sidecar's port";

export default check(
  {
    id: 'network/sidecar-port-name-resolves',
    rule: 'A Service can target a port by a name that a sidecar declares.',
    reports: [kubernetesIssue(128825)],
    seconds: 6,
    kinds: [EndpointSlice],
    needs: [sidecars],
    knownBugs: [{ bug: 'kubernetes#128825', breaks: judgement }],
  },
  async ({ given, verify, create, all }) => {
    const slicesOf = (service: string): Collection<EndpointSlice> =>
      all(EndpointSlice, { metadata: { labels: { 'kubernetes.io/service-name': service } } });
    const pod = await create(Pod, 'two-ports');
    await given('a pod with a sidecar is ready', () => eventually(pod, condition('Ready')));

    await create(Service, 'side');

    const control = async (): Promise<void> => {
      await create(Service, 'main');
      await eventually(slicesOf('main'), atLeast<EndpointSlice>(1, { ports: [{ port: 8080 }] }));
    };
    const slices = slicesOf('side');
    await verify(
      judgement,
      () => eventually(slices, atLeast<EndpointSlice>(1, { ports: [{ port: 8081 }] }), { control }),
      { signature: () => slices.latest.length > 0 && slices.latest.every(({ ports }) => !ports?.length) },
    );
  },
);
